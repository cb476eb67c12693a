import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { idOf, subjectOf } from '../../core/results/lineage';
import { Boundary } from '../kit/Boundary';
import { Button } from '../kit/Button';
import type { Picked } from './canvasView';
import { ObjectList } from './ObjectList';
import { Operations } from './Operations';
import { RecipeForm } from './RecipeForm';
import { ReportDialog } from './ReportDialog';
import { useBench, useResults } from './useResults';
import { Viewer } from './Viewer';
import './analysis.css';

const MacroPanel = lazy(() => import('../macros/MacroPanel'));

const ALL: Picked = {};

export default function AnalysisPage(): ReactNode {
  const [showsReport, setShowsReport] = useState(false);
  const shown = useBench((bench) => bench.shown);
  // Whatever shows an object also turns to the first tab.
  const [choice, setChoice] = useState({ tab: 'objects', shown });
  return (
    <>
      <Tabs
        className="analysis"
        selectedKey={choice.shown === shown ? choice.tab : 'objects'}
        onSelectionChange={(tab) => setChoice({ tab: String(tab), shown })}
      >
        <div className="analysis-head">
          <TabList aria-label="Analysis" className="tabs">
            <Tab id="objects">Signals and images</Tab>
            <Tab id="macros">Macros</Tab>
          </TabList>
          <Button icon={FileText} look="quiet" onPress={() => setShowsReport(true)}>
            Report…
          </Button>
        </div>
        <TabPanel id="objects" className="analysis-panel">
          <Objects />
        </TabPanel>
        <TabPanel id="macros" className="analysis-panel">
          <Boundary>
            <MacroPanel />
          </Boundary>
        </TabPanel>
      </Tabs>
      {showsReport && <ReportDialog onClose={() => setShowsReport(false)} />}
    </>
  );
}

function Objects(): ReactNode {
  const results = useResults();
  const shown = useBench((bench) => bench.shown).filter((reference) => Object.hasOwn(results, idOf(reference)));
  // A range holds for as long as the same signal is in the plot, so that several things can be measured over it.
  const subject = subjectOf(results, shown[0] ?? '');
  const [pick, setPick] = useState({ subject, picked: ALL });
  const picked = pick.subject === subject ? pick.picked : ALL;
  return (
    <div className="bench">
      <ObjectList />
      {shown.length > 0 ? (
        <Viewer
          results={results}
          shown={shown}
          picked={picked}
          onPick={(range) => setPick({ subject, picked: range })}
        />
      ) : (
        <p className="empty">
          Choose a channel, or add a file, a picture or a test signal. From the dashboard, choose{' '}
          <strong>Analyse this range</strong> in a plot&apos;s menu.
        </p>
      )}
      <Operations results={results} shown={shown} picked={picked}>
        {shown.length === 1 && <RecipeForm id={idOf(shown[0]!)} results={results} />}
      </Operations>
    </div>
  );
}
