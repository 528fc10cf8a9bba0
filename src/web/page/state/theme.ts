import { effect, signal } from '@preact/signals'

const systemIsDark = matchMedia('(prefers-color-scheme: dark)')
const systemTheme = (): string => (systemIsDark.matches ? 'dark' : 'light')

export const theme = signal(localStorage.getItem('theme') ?? systemTheme())

/** Choosing the system's own theme goes back to following it. */
export function switchTheme(): void {
  theme.value = theme.value === 'dark' ? 'light' : 'dark'
  if (theme.value === systemTheme()) localStorage.removeItem('theme')
  else localStorage.setItem('theme', theme.value)
}

systemIsDark.addEventListener('change', () => {
  theme.value = localStorage.getItem('theme') ?? systemTheme()
})
effect(() => {
  document.documentElement.style.colorScheme = theme.value
})
