import type { ReactNode } from 'react';
import { LockedNotice } from '../admin/LockedNotice';
import { useApp, useAssistant } from '../app';
import { Check } from '../kit/Check';

export default function OutsideAgentsSection(): ReactNode {
  const { act, hasWebMcp } = useApp();
  const { isOn, servesOutsideAgents = false } = useAssistant(({ settings }) => settings);
  return (
    <>
      <div className="library-head">
        <h2>Outside agents</h2>
      </div>
      <p className="hint">
        An agent in your browser can use the assistant's tools through WebMCP. Its calls appear in a conversation of
        their own, with the same mode, rules and approval cards, and go into the audit log. It can read the project, and
        a folder that you have opened for the assistant, without asking.
      </p>
      <LockedNotice>Turning this on is locked.</LockedNotice>
      <Check
        label="Offer Sonde's tools to agents in this browser"
        checked={servesOutsideAgents}
        disabled={!hasWebMcp && !servesOutsideAgents}
        onChange={(on) => act('assistant.outsideAgents', { on })}
      />
      {!hasWebMcp && (
        <p className="notice">
          <span>
            This browser has no WebMCP. In Chrome, turn on <code>chrome://flags/#enable-webmcp-testing</code> and start
            it again.
          </span>
        </p>
      )}
      {servesOutsideAgents && !isOn && (
        <p className="notice warning">The assistant is off, so no tools are offered. Turn it on in its panel.</p>
      )}
      <h3>Scripts</h3>
      <p className="hint">
        For a hardware test, call <code>window.sonde.run(name, args)</code> from Playwright or the console. It acts as
        you, and needs no switch. See Automation in the help.
      </p>
    </>
  );
}
