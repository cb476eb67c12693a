import type { ReactNode } from 'react';
import { useState } from 'react';
import { envelopeOf } from '../../../core/decode/binary/placement';
import { isSame } from '../../../core/isSame';
import type { BinaryLayout } from '../../../core/project/binaryLayout';
import { ChecksumFields } from './ChecksumFields';
import { changed } from './edits';
import { FramingFields } from './FramingFields';
import { Choice, Section } from './inputs';
import { MessageFields } from './MessageFields';
import { MessageTypes } from './MessageTypes';
import { StructBox } from './StructBox';
import './layout.css';

export const STARTING_LAYOUT: BinaryLayout = {
  kind: 'binary',
  framing: { kind: 'fixed', sync: 'a5 5a' },
  messages: [{ fields: [{ name: 'value', type: 'i16' }] }],
};

const BYTE_ORDERS = { little: 'Little-endian', big: 'Big-endian' };

/** Every layout that it reports fits the schema. Whether its frames are possible is for the decoder to say. */
export default function LayoutForm({
  layout,
  onChange,
}: {
  layout: BinaryLayout;
  onChange: (layout: BinaryLayout) => void;
}): ReactNode {
  const [chosen, setChosen] = useState(0);
  const { messages } = layout;
  const selected = Math.min(chosen, messages.length - 1);
  // Without the checksum, which may be impossible while it is being typed.
  const { headerBytes } = envelopeOf(changed(layout, { checksum: undefined }));
  // The starting layout is only an example, so a struct need not keep its framing.
  const base = isSame(layout, STARTING_LAYOUT) ? undefined : layout;
  return (
    <div className="layout-form">
      <StructBox base={base} message={selected} onFill={onChange} />
      <FramingFields layout={layout} onChange={(framing) => onChange({ ...layout, framing })} />
      <Section title="Byte order">
        <Choice
          label="Byte order"
          value={layout.byteOrder ?? 'little'}
          choices={BYTE_ORDERS}
          onChange={(byteOrder) => onChange({ ...layout, byteOrder })}
        />
      </Section>
      <ChecksumFields checksum={layout.checksum} onChange={(checksum) => onChange(changed(layout, { checksum }))} />
      <MessageTypes layout={layout} selected={selected} onSelect={setChosen} onChange={onChange} />
      <MessageFields
        key={selected}
        message={messages[selected]!}
        firstOffset={headerBytes}
        onChange={(message) => onChange({ ...layout, messages: messages.with(selected, message) })}
      />
    </div>
  );
}
