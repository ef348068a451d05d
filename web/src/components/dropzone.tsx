import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { formatBytes } from "../lib/format";
import { useAction } from "../lib/hooks";
import { say } from "../lib/language";
import { archiveOf, chosenFiles, droppedFiles, type ProjectFile } from "../lib/project";
import { Failure } from "./status";

interface DropZoneProps {
  archive: File | undefined;
  onChange: (archive: File | undefined) => void;
}

interface ChooserProps {
  label: string;
  takesFolder?: boolean;
  onChoose: (files: ProjectFile[]) => void;
}

function Chooser({ label, takesFolder, onChoose }: ChooserProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    if (currentTarget.files?.length) onChoose(chosenFiles(currentTarget.files));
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

/** Takes an archive or a folder, by drag and drop or by its buttons, and gives an archive. */
export function DropZone({ archive, onChange }: DropZoneProps): JSX.Element {
  const [isUnderDrag, setUnderDrag] = useState(false);
  const take = useAction(async (files: ProjectFile[] | Promise<ProjectFile[]>) => {
    onChange(undefined);
    onChange(await archiveOf(await files));
  });
  const onDragOver = (event: DragEvent): void => {
    event.preventDefault();
    setUnderDrag(true);
  };
  const onDrop = (event: DragEvent): void => {
    event.preventDefault();
    setUnderDrag(false);
    if (event.dataTransfer?.types.includes("Files")) take.run(droppedFiles(event.dataTransfer));
  };
  const prompt = take.isBusy
    ? say("Packing…", "正在打包…")
    : say("Drop your project's folder or archive here", "将算子工程的文件夹或压缩包拖到这里");
  return (
    <>
      <div
        class={isUnderDrag ? "dropzone active" : "dropzone"}
        onDragOver={onDragOver}
        onDragLeave={() => setUnderDrag(false)}
        onDrop={onDrop}
      >
        <p role="status">
          {archive ? <strong>{`${archive.name} (${formatBytes(archive.size)})`}</strong> : prompt}
        </p>
        <div class="row">
          <Chooser label={say("Choose a folder", "选择文件夹")} takesFolder onChoose={take.run} />
          <Chooser label={say("Choose an archive", "选择压缩包")} onChoose={take.run} />
        </div>
        <small>{say("zip, tar, tar.gz, 7z or rar", "支持 zip、tar、tar.gz、7z 和 rar")}</small>
      </div>
      <Failure error={take.error} />
    </>
  );
}
