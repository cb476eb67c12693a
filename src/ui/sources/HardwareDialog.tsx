import type { ReactNode } from 'react';
import { useMemo, useState } from 'react';
import * as z from 'zod';
import type { Offer, Way } from '../../core/hardware/offer';
import { bestWay, isSameTarget, partFields, withSettingsOf } from '../../core/hardware/offer';
import type { HardwareKind } from '../../core/project/hardwareLinks';
import { HARDWARE_LINKS } from '../../core/project/hardwareLinks';
import { parseOrExplain } from '../../core/validation';
import { useApp, useProject } from '../app';
import { Button } from '../kit/Button';
import { CodeInput } from '../kit/CodeInput';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { withoutEmpty } from '../kit/schema/shape';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';

const USB = {
  title: 'Connect a USB device',
  part: 'Interface',
  about:
    'For a board with a raw bulk or interrupt interface, and for USB serial on Android. On a computer, a board that shows up as a serial port is best added as one.',
};
const WORDS: Record<HardwareKind, typeof USB> = {
  usb: USB,
  usbSerial: USB,
  bluetooth: {
    title: 'Connect a Bluetooth device',
    part: 'Service',
    about: 'For Bluetooth Low Energy. Nordic UART and common serial modules need no settings.',
  },
  hid: {
    title: 'Connect a HID device',
    part: 'Interface',
    about: 'For a gamepad, a scale, a UPS or your own firmware. Its reports are plotted with no set-up.',
  },
  microphone: {
    title: 'Connect a microphone',
    part: 'Input',
    about:
      'For a microphone or a line input, with no echo cancellation or gain control. Like any source, it is recorded in this browser while it is connected.',
  },
};

interface Props {
  kind: HardwareKind;
  /** A source to give the device to. */
  id?: string;
  onClose: () => void;
}

export default function HardwareDialog({ kind, id, onClose }: Props): ReactNode {
  const { act, run } = useApp();
  const sources = useProject(({ project }) => project.sources);
  const present = id === undefined ? undefined : sources[id]?.link;
  const [service, setService] = useState((present?.kind === 'bluetooth' && present.service) || '');
  const [chosen, setChosen] = useState<{ offer: Offer; way: number; values: Values }>();
  const { title, part, about } = WORDS[kind];

  const show = (offer: Offer, way: number): void => {
    const { link } = offer.ways[way]!;
    const earlier = present ?? Object.values(sources).find((source) => isSameTarget(link, source.link))?.link;
    setChosen({ offer, way, values: withSettingsOf(offer.ways[way]!, earlier) });
  };
  const submit = async (): Promise<unknown> => {
    if (chosen) {
      const { offer, way, values } = chosen;
      parseOrExplain(HARDWARE_LINKS[offer.ways[way]!.link.kind].schema, withoutEmpty(values));
      // What keeps it from opening is shown beside the source, with the way out.
      return act('hardware.connect', { id, way, settings: values });
    }
    const offer = await run('hardware.choose', {
      kind: kind === 'usbSerial' ? 'usb' : kind,
      service: service.trim() || undefined,
    });
    if (kind === 'hid' && offer.ways.length === 1) return act('hardware.connect', { id });
    show(offer, bestWay(offer, present));
    return 'stay open';
  };

  return (
    <FormDialog
      title={title}
      submitLabel={chosen ? 'Connect' : kind === 'microphone' ? 'Allow microphone…' : 'Choose device…'}
      onClose={onClose}
      onSubmit={submit}
    >
      {!chosen && <p>{about}</p>}
      {!chosen && kind === 'bluetooth' && (
        <Field
          label="Other service"
          hint="Optional. Its UUID, whole or short as in 180d. A page sees only those that it names."
        >
          {(control) => <CodeInput {...control} value={service} onChange={({ target }) => setService(target.value)} />}
        </Field>
      )}
      {chosen && kind !== 'microphone' && (
        <Field label="Device">
          {(control) => (
            <div className="row">
              <output {...control}>{chosen.offer.name}</output>
              <span className="spacer" />
              <Button look="quiet" onPress={() => setChosen(undefined)}>
                Change
              </Button>
            </div>
          )}
        </Field>
      )}
      {chosen && (
        <>
          <Field label={part}>
            {(control) => (
              <select
                {...control}
                value={chosen.way}
                onChange={({ target }) => show(chosen.offer, Number(target.value))}
              >
                {[...chosen.offer.ways.entries()].map(([way, { label }]) => (
                  <option key={way} value={way}>
                    {label}
                  </option>
                ))}
              </select>
            )}
          </Field>
          <WayFields
            key={chosen.way}
            way={chosen.offer.ways[chosen.way]!}
            values={chosen.values}
            onChange={(values) => setChosen({ ...chosen, values })}
          />
        </>
      )}
    </FormDialog>
  );
}

/** The link's own form, with a list of what the device has in place of each number or UUID. */
function WayFields({
  way,
  values,
  onChange,
}: {
  way: Way;
  values: Values;
  onChange: (values: Values) => void;
}): ReactNode {
  const { link, choices = {} } = way;
  const shape: Record<string, z.ZodType> = HARDWARE_LINKS[link.kind].schema.shape;
  const rest = useMemo(
    () =>
      z.object(
        Object.fromEntries(
          Object.entries(shape).filter(
            ([field]) => !(field in (way.choices ?? {})) && !partFields(way.link).includes(field),
          ),
        ),
      ),
    [shape, way],
  );
  return (
    <>
      {Object.entries(choices).map(
        ([field, options]) =>
          options.length > 0 && (
            <Field key={field} label={shape[field]!.meta()!.title!}>
              {(control) => (
                <select
                  {...control}
                  value={options.findIndex(({ value }) => value === values[field])}
                  onChange={({ target }) =>
                    onChange({ ...values, [field]: options[Number(target.value)]?.value ?? null })
                  }
                >
                  {(link as Values)[field] === undefined && <option value={-1}>Nothing</option>}
                  {[...options.entries()].map(([index, { label }]) => (
                    <option key={index} value={index}>
                      {label}
                    </option>
                  ))}
                </select>
              )}
            </Field>
          ),
      )}
      <SchemaFields schema={rest} values={values} onChange={onChange} />
    </>
  );
}
