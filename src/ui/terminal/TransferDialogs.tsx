import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ReceiveProtocol, SendProtocol } from '../../core/transfer/files';
import { useApp } from '../app';
import { CheckField } from '../kit/Check';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { Choice } from '../kit/Choice';
import { useSettings } from './settings';

const SENDING: Record<SendProtocol, string> = {
  ymodem: 'YMODEM',
  xmodem: 'XMODEM',
  'xmodem-1k': 'XMODEM-1K',
  raw: 'Raw bytes',
};
const XMODEM_HINT = 'Start the receiver on the device first, such as loadx or rx. It chooses CRC or checksum.';
const SENDING_HINTS: Record<SendProtocol, string> = {
  ymodem: 'Start the receiver on the device first, such as loady or rb.',
  xmodem: XMODEM_HINT,
  'xmodem-1k': XMODEM_HINT,
  raw: 'Sent as they are, at the baud rate, with no check.',
};
const RECEIVING: Record<ReceiveProtocol, string> = {
  ymodem: 'YMODEM',
  xmodem: 'XMODEM, with CRC or 1K',
  'xmodem-checksum': 'XMODEM, with checksum',
};

interface Props {
  source: string;
  onClose: () => void;
}

export function SendDialog({ source, onClose }: Props): ReactNode {
  const { act } = useApp();
  const [{ sendProtocol: protocol }, change] = useSettings(source);
  const [files, setFiles] = useState<File[]>([]);
  const submit = async (): Promise<void> => {
    if (files.length > 1 && protocol !== 'ymodem') throw new Error('Only YMODEM sends several files. Choose one.');
    act('transfer.send', { id: source, protocol, files: files.map((file) => ({ name: file.name, file })) });
  };
  return (
    <FormDialog title="Send a file" submitLabel="Start sending" onClose={onClose} onSubmit={submit}>
      <Field label="Protocol" hint={SENDING_HINTS[protocol]}>
        {(control) => (
          <Choice {...control} names={SENDING} value={protocol} onChange={(sendProtocol) => change({ sendProtocol })} />
        )}
      </Field>
      <Field label="File">
        {(control) => (
          <input
            {...control}
            className="file-choice"
            type="file"
            required
            multiple={protocol === 'ymodem'}
            onChange={({ target }) => setFiles([...target.files!])}
          />
        )}
      </Field>
    </FormDialog>
  );
}

export function ReceiveDialog({ source, onClose }: Props): ReactNode {
  const { act } = useApp();
  const [{ receiveProtocol: protocol }, change] = useSettings(source);
  const [name, setName] = useState('received.bin');
  const [trimsPadding, setTrimsPadding] = useState(false);
  const submit = async (): Promise<void> => act('transfer.receive', { id: source, protocol, name, trimsPadding });
  return (
    <FormDialog title="Receive a file" submitLabel="Start receiving" onClose={onClose} onSubmit={submit}>
      <Field
        label="Protocol"
        hint={`Start the sender on the device first, such as ${protocol === 'ymodem' ? 'sb' : 'sx'}.`}
      >
        {(control) => (
          <Choice
            {...control}
            names={RECEIVING}
            value={protocol}
            onChange={(receiveProtocol) => change({ receiveProtocol })}
          />
        )}
      </Field>
      {protocol !== 'ymodem' && (
        <>
          <Field label="Save as">
            {(control) => <input {...control} value={name} onChange={({ target }) => setName(target.value)} />}
          </Field>
          <CheckField
            label="Trim padding"
            hint="XMODEM fills its last block with 1a. Trim that from text, not from binaries."
            checked={trimsPadding}
            onChange={setTrimsPadding}
          />
        </>
      )}
    </FormDialog>
  );
}
