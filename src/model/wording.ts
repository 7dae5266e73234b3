const UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];

/** Not `toLocaleString`, whose first call takes as long as drawing the whole page. */
export const formatCount = (count: number): string => `${count}`.replace(/\B(?=(?:\d{3})+$)/g, ',');

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** Empty for a size that is not known. */
export function formatSize(bytes: number): string {
  if (bytes < 0) return '';
  let unit = 0;
  while (bytes >= 999.5 * 1024 ** unit && unit < UNITS.length - 1) unit++;
  const amount = bytes / 1024 ** unit;
  return `${amount.toFixed(unit > 0 && amount < 9.95 ? 1 : 0)} ${UNITS[unit]}`;
}

/** Messages start in lower case, to follow the name of a file. */
export const asSentence = (message: string): string =>
  message.charAt(0).toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? '' : '.');
