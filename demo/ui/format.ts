const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];

/** Rounds a number to three figures, but never shortens its whole part: 1023 KiB stays as it is. */
export function figure(value: number): string {
  return (value >= 100 ? Math.round(value) : Number(value.toPrecision(3))).toLocaleString('en-US');
}

export function formatBytes(bytes: number): string {
  const unit = Math.max(0, Math.min(UNITS.length - 1, Math.floor(Math.log2(bytes) / 10)));
  return `${figure(bytes / 1024 ** unit).replaceAll(',', '')} ${UNITS[unit]}`;
}

export function formatTime(microseconds: number): string {
  return microseconds < 1000 ? `${figure(microseconds)} µs` : `${figure(microseconds / 1000)} ms`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${figure(count)} ${count === 1 ? noun : nouns}`;
}

export function signed(value: bigint | number): string {
  return String(value).replace('-', '−');
}
