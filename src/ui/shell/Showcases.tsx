import type { ReactNode } from 'react';
import { DEMOS } from '../../core/devices/demos';
import { SHOWCASE_NAMES } from '../../core/devices/starterNames';
import { useApp } from '../app';
import './showcases.css';

/** Each is a faint path and a coloured one, in a box of 64 by 44. */
const SKETCHES = {
  drone: ['M32 3a19 19 0 1 0 0 38a19 19 0 1 0 0-38M28 12l6-1.5M31 33l6-1.5', 'M14 27l36-10M22 22h6l4 4l4-4h6'],
  rig: ['M5 4v36h55', 'M8 35h4l3-27l3 27h4l3-16l3 16h8l2-8l2 7l3-14l3 14l2-8l2 9h8'],
  plant: [
    'M8 6h12a4 4 0 0 1 4 4v24a4 4 0 0 1-4 4h-12a4 4 0 0 1-4-4v-24a4 4 0 0 1 4-4M40 24a7 7 0 1 0 0 14a7 7 0 1 0 0-14',
    'M4 18h20M24 31h9M40 24v-13h10M50 7v8l10-8v8z',
  ],
};

export function Showcases(): ReactNode {
  const { act } = useApp();
  return (
    <ul className="showcases" aria-label="Simulated dashboards">
      {SHOWCASE_NAMES.map((name) => (
        <li key={name}>
          <button type="button" onClick={() => act('project.starter', { name })}>
            <svg viewBox="0 0 64 44" aria-hidden>
              {SKETCHES[name].map((path) => (
                <path key={path} d={path} />
              ))}
            </svg>
            <strong>{DEMOS[name].title}</strong>
            <span>{DEMOS[name].description}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
