import type { JSX } from 'preact'
import { t } from '../i18n/index.ts'
import { Screen } from '../shell/screen.tsx'
import { theme } from '../shell/theme.ts'
import { Segmented } from '../ui/controls.tsx'
import { ModelForm } from './model-form.tsx'

function setLanguage(language: string): void {
  if (language === 'auto') localStorage.removeItem('language')
  else localStorage.setItem('language', language)
  location.reload()
}

export function SettingsScreen(): JSX.Element {
  return (
    <Screen title={t.settings}>
      <div class="settings">
        <h2>{t.model}</h2>
        <ModelForm />
        <h2>{t.appearance}</h2>
        <ul class="rows">
          <li class="setting">
            {t.theme}
            <Segmented
              label={t.theme}
              value={theme.value}
              options={[
                ['auto', t.automatic],
                ['light', t.light],
                ['dark', t.dark],
              ]}
              onChange={(next) => {
                theme.value = next
              }}
            />
          </li>
          <li class="setting">
            {t.language}
            <Segmented
              label={t.language}
              value={localStorage.getItem('language') ?? 'auto'}
              options={[
                ['auto', t.automatic],
                ['en', 'English'],
                ['zh', '中文'],
              ]}
              onChange={setLanguage}
            />
          </li>
        </ul>
      </div>
    </Screen>
  )
}
