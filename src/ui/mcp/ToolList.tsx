import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ServerTool, ToolUse } from '../../commands/services/mcpService';
import { TOOL_USES } from '../../commands/services/mcpService';
import { Button } from '../kit/Button';
import { SearchInput } from '../kit/SearchInput';

const USES: Record<ToolUse, string> = { off: 'Off', mode: 'Follow the mode', ask: 'Ask every time' };
const FIRST_SHOWN = 12;

interface Props {
  tools: ServerTool[];
  onChoose: (names: string[], use: ToolUse) => void;
}

export function ToolList({ tools, onChoose }: Props): ReactNode {
  const [filter, setFilter] = useState('');
  const [showsAll, setShowsAll] = useState(false);
  const matching = tools.filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  const shown = matching.filter(({ news }, i) => showsAll || i < FIRST_SHOWN || news);
  return (
    <>
      {(tools.length > FIRST_SHOWN || filter) && (
        <SearchInput label="Find a tool" value={filter} onChange={setFilter} />
      )}
      {filter && matching.length === 0 && <p className="hint">No tool has those words.</p>}
      <ul className="server-tools">
        {shown.map(({ name, description, usage, use, news }) => (
          <li key={name}>
            <details>
              <summary>
                <code>{name}</code> {news && <span className="badge">{news}</span>}
                <span className="hint gist">{description}</span>
              </summary>
              <p className="hint">The server tells the model:</p>
              <p>{description}</p>
              <p>
                Arguments: <code>{usage}</code>
              </p>
            </details>
            <select
              aria-label={`Use of ${name}`}
              value={use}
              onChange={({ target }) => onChoose([name], target.value as ToolUse)}
            >
              {TOOL_USES.map((each) => (
                <option key={each} value={each}>
                  {USES[each]}
                </option>
              ))}
            </select>
          </li>
        ))}
      </ul>
      {shown.length < matching.length && (
        <Button look="quiet" onPress={() => setShowsAll(true)}>
          Show all {matching.length}
        </Button>
      )}
    </>
  );
}
