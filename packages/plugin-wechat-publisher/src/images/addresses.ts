import ipaddr from 'ipaddr.js'

/** Whether an image may come from this host at this address. `allowed` lists host names, addresses and CIDR ranges. */
export function mayFetchFrom(host: string, address: string, allowed: readonly string[]): boolean {
  const ip = ipaddr.process(address)
  const isPublic = ip.range() === 'unicast' && (ip.kind() === 'ipv4' || ip.match(ipaddr.parseCIDR('2000::/3')))
  return (
    isPublic ||
    allowed.some((entry) => {
      if (!ipaddr.isValidCIDR(entry)) return [host, ip.toString()].includes(entry.toLowerCase())
      const range = ipaddr.parseCIDR(entry)
      return range[0].kind() === ip.kind() && ip.match(range)
    })
  )
}
