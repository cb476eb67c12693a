/**
 * What Number() gives for a plain decimal of up to 15 digits, in a third of the time. NaN for any other text. It travels
 * as text, so it may use only its arguments.
 */
export function shortDecimal(text: string): number {
  const MINUS = 0x2d;
  const POINT = 0x2e;
  const ZERO = 0x30;
  const isNegative = text.length > 0 && text.charCodeAt(0) === MINUS;
  let whole = 0;
  let digits = 0;
  // It stays 0 until the point.
  let divisor = 0;
  for (let i = isNegative ? 1 : 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === POINT && divisor === 0) divisor = 1;
    else if (code < ZERO || code > ZERO + 9 || ++digits > 15) return NaN;
    else {
      whole = whole * 10 + (code - ZERO);
      divisor *= 10;
    }
  }
  // Both are exact as doubles, so the one division rounds as Number() does.
  return digits === 0 ? NaN : (isNegative ? -whole : whole) / (divisor || 1);
}
