import type { ReactNode } from 'react';
import { useProject } from '../app';
import { ChannelList } from './ChannelList';
import { Groups } from './Groups';
import { SourceHead } from './SourceHead';
import './sources.css';

export function Sidebar(): ReactNode {
  const sources = useProject(({ project }) => project.sources);
  return (
    <aside className="sidebar" aria-label="Sources">
      <Groups />
      {Object.entries(sources).map(([id, config]) => (
        <section key={id} aria-label={config.name} className="source">
          <SourceHead id={id} config={config} />
          <ChannelList source={id} />
        </section>
      ))}
    </aside>
  );
}
