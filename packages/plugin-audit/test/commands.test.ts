import { expect, test } from 'vitest'
import { Secrets } from '../src/secrets.ts'

function masked(value) {
  const secrets = new Secrets()
  secrets.learn(value)
  return secrets.mask(value)
}

// Each § is a password.
test.each([
  'curl -u ada:§ https://example.com',
  'curl -sS -X POST https://example.com \\\n  -d \'{"a": "b; c"}\' --user "ada:§"',
  'curl -suada:§ https://example.com',
  'C:\\tools\\curl.exe --user=ada:§ https://example.com',
  "curl -sb 'sid=§' https://example.com",
  'htpasswd -bc /etc/nginx/.htpasswd ada §',
  'htpasswd -nb ada §',
  'http -a ada:§ example.com',
  'mysql -h db -uada -p§ shop',
  "/usr/bin/mysqldump -h redis-cli -p'§' shop | gzip",
  'ssh -p 22 db "docker exec db mysql -p§ -e \'select 1\'"',
  'n=$(mysql -p§ -Ne "select 1")',
  '请运行mysql -p§ 看看',
  'redis-cli -p 6379 -a § ping',
  'redis-cli AUTH §',
  'sshpass -p § ssh -p 2222 ada@db',
  'docker login -u ada -p § registry.example.com',
  'mongosh -u ada -p §',
  'sqlcmd -S db -U sa -P §',
  'ldapsearch -D cn=ada -w §',
  'smbclient //files/a -U ada%§',
  'sqlplus ada/§@db',
  'unzip -P § a.zip && 7z a -p§ b.7z',
  'openssl rsa -passin pass:§',
  'echo § | sudo -S reboot',
  "CREATE USER ada IDENTIFIED BY '§'",
  "ALTER USER ada WITH PASSWORD '§'",
  'SSHPASS=§ PGPASSWORD=§ ./backup',
])('masks the password in %s', (command) => {
  for (const password of ['hunter2', 'P@ss:w0rd!', '密码123'])
    expect(masked(command.replaceAll('§', password))).toBe(command.replaceAll('§', '[masked]'))
})

test.each([
  ["mysql -p'two words' shop", "mysql -p'[masked]' shop"],
  ['mysql -p123 shop', 'mysql [masked] shop'],
  ['redis-cli -a hunter\\$2 ping', 'redis-cli -a [masked] ping'],
  [
    ['redis-cli', '-a', 'two words'],
    ['redis-cli', '-a', '[masked]'],
  ],
  [
    { command: 'mysql', args: ['-phunter2'] },
    { command: 'mysql', args: ['-p[masked]'] },
  ],
])('masks the password in %j', (command, expected) => {
  expect(masked(command)).toEqual(expected)
})

test.each([
  'mysql -u ada -p shop -P3306',
  'mysql --port=3306 shop; mkdir -pv logs',
  'curl -u ada https://example.com:8443',
  'docker run -p 3306:3306 -u 1000:1000 mysql',
  'docker run --name mysql -p3306:3306 image',
  'docker run --name mongo -p 27017:27017 mongo',
  'redis-cli -p 6379 ping && ls -a logs',
  'sort -u a:b.txt',
  'curl -b cookies.txt https://example.com',
  'htpasswd -c .htpasswd ada',
])('leaves %s alone', (command) => {
  expect(masked(command)).toBe(command)
})
