/** A right value for each common string `format`, since its name alone does not say how to spell one. */
export const FORMAT_EXAMPLES: Partial<Record<string, string>> = {
  date: '2027-01-31',
  time: '09:30:00Z',
  'date-time': '2027-01-31T09:30:00Z',
  duration: 'P1DT2H30M',
  email: 'name@example.com',
  hostname: 'example.com',
  ipv4: '192.0.2.1',
  ipv6: '2001:db8::1',
  uri: 'https://example.com/page',
  url: 'https://example.com/page',
  uuid: '123e4567-e89b-42d3-a456-426614174000',
}
