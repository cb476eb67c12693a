import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Fragment } from 'react';
import type { CommandName } from '../../commands/all';
import type { Finding } from '../../core/diagnose/case';
import { useApp, useProject } from '../app';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import './diagnosis.css';

const REFRESH_MS = 1000;

export default function DiagnosisDialog({ id, onClose }: { id: string | undefined; onClose: () => void }): ReactNode {
  const { run, act, scratch } = useApp();
  const sources = useProject(({ project }) => project.sources);
  const { data, error } = useQuery({
    queryKey: ['diagnosis', id],
    queryFn: () => run('source.diagnose', { id }),
    refetchInterval: REFRESH_MS,
  });
  const nameOf = (source: string): string => sources[source]?.name ?? source;
  const isAboutSeveral = Object.keys(data?.evidence ?? {}).length > 1;

  // It closes, so that the plots, or the progress and any error, can be seen.
  const take = ({ source, action }: Finding): void => {
    onClose();
    if (action!.command === 'decoder.workOut') scratch.setState({ decoderEditor: { id: source!, worksItOut: true } });
    else act(action!.command as CommandName, action!.args);
  };

  return (
    <Dialog title={id === undefined ? 'Diagnosis' : `Diagnosis of ${nameOf(id)}`} onClose={onClose}>
      <div className="diagnosis">
        {error && (
          <p role="alert" className="error-text">
            {error.message}
          </p>
        )}
        {data?.note && <p className="notice">{data.note}</p>}
        <ul aria-label="Findings">
          {data?.findings.map((finding, i) => (
            <li
              // oxlint-disable-next-line react/no-array-index-key -- its words change every second, and its button must keep the focus
              key={`${i} ${finding.action?.label}`}
              className={i === 0 && finding.severity !== 'note' ? 'notice warning' : 'notice'}
            >
              <p>
                <strong>
                  {isAboutSeveral && finding.source && `${nameOf(finding.source)}. `}
                  {finding.cause}
                </strong>{' '}
                {finding.fix}
              </p>
              {finding.action && <Button onPress={() => take(finding)}>{finding.action.label}</Button>}
            </li>
          ))}
        </ul>
        {Object.entries(data?.evidence ?? {}).map(([source, lines]) => (
          <section key={source} aria-label={`Evidence from ${nameOf(source)}`}>
            <h3>{isAboutSeveral ? nameOf(source) : 'Evidence'}</h3>
            <dl>
              {Object.entries(lines).map(([label, line]) => (
                <Fragment key={label}>
                  <dt>{label}</dt>
                  <dd>{line}</dd>
                </Fragment>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
