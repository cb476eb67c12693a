import { useMutation } from '@tanstack/react-query';
import { Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Preset } from '../../agent/providers/presets';
import { PRESETS } from '../../agent/providers/presets';
import { countOf } from '../../core/text';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { Problem } from './Problem';

export function ProviderStep({ onChoose }: { onChoose: (preset?: Preset, baseUrl?: string) => void }): ReactNode {
  const { run } = useApp();
  const scan = useMutation({ mutationFn: () => run('provider.scan', {}) });
  const buttons = (isCloud: boolean): ReactNode =>
    PRESETS.filter(({ kind }) => (kind === 'cloud') === isCloud).map((preset) => (
      <Button key={preset.id} onPress={() => onChoose(preset)}>
        {preset.name}
      </Button>
    ));

  return (
    <div className="fields">
      <h3>Hosted, with your own key</h3>
      <div className="presets">{buttons(true)}</div>
      <div className="row">
        <h3>On this computer or network</h3>
        <span className="spacer" />
        <Button look="quiet" icon={Radar} isPending={scan.isPending} onPress={() => scan.mutate()}>
          {scan.isPending ? 'Scanning…' : 'Scan local servers'}
        </Button>
      </div>
      <Problem error={scan.error} />
      {scan.data?.length === 0 && (
        <p role="status" className="hint">
          No server answered at the usual ports. Start one and scan again, or choose it below to give its address.
        </p>
      )}
      {scan.data && scan.data.length > 0 && (
        <ul className="choices found-servers" aria-label="Servers found">
          {scan.data.map(({ baseUrl, preset, name, models, problem }) => (
            <li key={baseUrl}>
              <button
                type="button"
                onClick={() =>
                  onChoose(
                    PRESETS.find(({ id }) => id === preset),
                    baseUrl,
                  )
                }
              >
                <strong>{name}</strong>
                <span>{problem ?? `${baseUrl} · ${countOf(models.length, 'model')}`}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      <div className="presets long-names">
        {buttons(false)}
        <Button onPress={() => onChoose()}>Custom endpoint</Button>
      </div>
    </div>
  );
}
