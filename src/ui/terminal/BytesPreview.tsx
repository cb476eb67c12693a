import type { ReactNode } from 'react';
import type { Typed } from '../../core/terminal/typing';
import { typedBytes } from '../../core/terminal/typing';
import { countOf, hexOf, messageOf } from '../../core/text';

const SHOWN_BYTES = 256;

/** The bytes that a line stands for, or what is wrong with it. */
export function BytesPreview({ typed }: { typed: Typed }): ReactNode {
  const { text, isWrong } = previewOf(typed);
  return (
    <output className="bytes-preview" aria-label="Bytes to send" aria-live="off" data-wrong={isWrong || undefined}>
      {text}
    </output>
  );
}

function previewOf(typed: Typed): { text: string; isWrong: boolean } {
  try {
    const bytes = typedBytes(typed);
    const more = bytes.length > SHOWN_BYTES ? ' …' : '';
    return {
      text: `${countOf(bytes.length, 'byte')}: ${hexOf(bytes.subarray(0, SHOWN_BYTES))}${more}`,
      isWrong: false,
    };
  } catch (error) {
    return { text: messageOf(error), isWrong: true };
  }
}
