import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { chosenSource, droppedSource, type Source } from "../lib/disk";
import { formatBytes } from "../lib/format";
import { useAction } from "../lib/hooks";
import { say } from "../lib/language";
import { Project } from "../lib/project";
import { Failure } from "./status";

interface DropZoneProps {
  project: Project | undefined;
  onChange: (project: Project | undefined) => void;
  foldersOnly?: boolean;
}

interface ChooserProps {
  label: string;
  takesFolder?: boolean;
  onChoose: (source: Source) => void;
}

function Chooser({ label, takesFolder, onChoose }: ChooserProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    if (currentTarget.files?.length) onChoose(chosenSource(currentTarget.files));
    // The same file, chosen again after an edit, must count as a change.
    currentTarget.value = "";
  };
  return (
    <>
      <input ref={input} type="file" hidden {...{ webkitdirectory: takesFolder }} onChange={take} />
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
    </>
  );
}

function Taken({ project }: { project: Project }): JSX.Element {
  return (
    <>
      <strong>{`${project.name} (${formatBytes(project.size)})`}</strong>
      {project.missesNewFiles && (
        <small>
          {say(
            "Choose it again after you change it. A folder that you drop here is always read afresh.",
            "修改或新增文件后请重新选择。拖到这里的文件夹则每次都会重新读取。",
          )}
        </small>
      )}
    </>
  );
}

/** Takes an archive or a folder, by drag and drop or by its buttons. */
export function DropZone({ project, onChange, foldersOnly }: DropZoneProps): JSX.Element {
  const [isUnderDrag, setUnderDrag] = useState(false);
  const take = useAction(async (source: Source) => {
    onChange(undefined);
    onChange(await Project.from(source));
  });
  const onDragOver = (event: DragEvent): void => {
    event.preventDefault();
    setUnderDrag(true);
  };
  const onDrop = (event: DragEvent): void => {
    event.preventDefault();
    setUnderDrag(false);
    if (event.dataTransfer?.types.includes("Files")) take.run(droppedSource(event.dataTransfer));
  };
  const invitation = foldersOnly
    ? say("Drop the folder here", "将文件夹拖到这里")
    : say("Drop your project's folder or archive here", "将算子工程的文件夹或压缩包拖到这里");
  const prompt = take.isBusy ? say("Reading…", "正在读取…") : invitation;
  return (
    <>
      <div
        class={isUnderDrag ? "dropzone active" : "dropzone"}
        onDragOver={onDragOver}
        onDragLeave={() => setUnderDrag(false)}
        onDrop={onDrop}
      >
        <p role="status">{project ? <Taken project={project} /> : prompt}</p>
        <div class="row">
          <Chooser label={say("Choose a folder", "选择文件夹")} takesFolder onChoose={take.run} />
          {!foldersOnly && (
            <Chooser label={say("Choose an archive", "选择压缩包")} onChoose={take.run} />
          )}
        </div>
        {!foldersOnly && (
          <small>{say("zip, tar, tar.gz, 7z or rar", "支持 zip、tar、tar.gz、7z 和 rar")}</small>
        )}
      </div>
      <Failure error={take.error} />
    </>
  );
}
