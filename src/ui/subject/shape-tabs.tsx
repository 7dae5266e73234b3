import { type ReactElement, useEffect } from 'react';
import { create } from 'zustand';
import type { ShapeKind } from '../../model/shapes';
import type { Settings } from '../../workspace/decode/decode';
import type { FileRef } from '../../workspace/stack/catalog';
import { api } from '../api';
import type { Lazy } from '../controls/lazy';
import { Busy, FailureBanner, WarningBanners } from '../controls/Notices';
import { FEATURES, type FileSubject, Rank, type Tab, type TabProps, type ViewerProps } from '../feature';
import { FileHex } from '../hex/feature';
import { useCall } from '../hooks/use-call';
import { showError } from '../state/messages';
import { stateKeyOf } from '../state/navigation';

const LABELS: Record<ShapeKind, string> = {
  picture: 'Picture',
  animation: 'Animation',
  table: 'Table',
  record: 'Record',
  text: 'Text',
  sound: 'Sound',
  structure: 'Structure',
  scene: 'Model',
};

type Viewer = Lazy<ViewerProps<ShapeKind>>;

/** One tab for each shape, in the order in which the file's format offers them. */
export const SHAPE_TABS: Tab<FileSubject>[] = (Object.keys(LABELS) as ShapeKind[]).map((kind) => ({
  id: kind,
  label: LABELS[kind],
  rank: ({ file }) => (file.shapes.includes(kind) ? Rank.best + file.shapes.indexOf(kind) : undefined),
  View: (props) => <ShapeView {...props} kind={kind} />,
}));

/** What the user has chosen for each file, such as its encoding. All of a file's tabs share it, and it outlives them. */
const useSettings = create<Record<string, Settings | undefined>>(() => ({}));

export function changeSettings(file: FileRef, changes: Settings): void {
  const key = stateKeyOf({ file });
  useSettings.setState((all) => ({ [key]: { ...all[key], ...changes } }));
}

function ShapeView({ kind, ...props }: TabProps<FileSubject> & { kind: ShapeKind }): ReactElement {
  const Viewer = FEATURES.find(({ viewers }) => viewers?.[kind])?.viewers?.[kind] as Viewer;
  const { stack, file } = props.subject;
  const key = stateKeyOf({ file: file.ref });
  const settings = useSettings((all) => all[key]) ?? {};
  const setSettings = (changed: Settings): void => {
    useSettings.setState({ [key]: changed });
    api.files.chooseEncoding({ file: file.ref, encoding: changed.encoding }).catch(showError);
  };
  const { value, input, failure, pending } = useCall(
    api.files.decode,
    {
      stack: stack.id,
      file: file.ref,
      kind,
      settings,
    },
    { emitsDrafts: true },
  );
  useEffect(() => Viewer.preload(), [Viewer]);
  if (failure && !pending) {
    return (
      <>
        <FailureBanner failure={failure} subject={`${file.type} could not be decoded`}>
          {Object.keys(settings).length > 0 && (
            <button type="button" className="link" onClick={() => setSettings({})}>
              Reset the settings
            </button>
          )}
        </FailureBanner>
        <FileHex {...props} />
      </>
    );
  }
  return (
    <>
      {pending && <Busy />}
      <WarningBanners warnings={value?.warnings} />
      {value && input && (
        <Viewer
          {...props}
          shape={value.shape}
          address={{ stack: input.stack, file: input.file, settings: input.settings }}
          settings={value.settings ?? []}
          onSetting={(id, choice) => setSettings({ ...settings, [id]: choice })}
        />
      )}
    </>
  );
}
