import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Bytes } from "../engine/messages";

export interface Opened {
  name: string;
  bytes: Bytes;
}

const MOST_BYTES = 256 * 2 ** 20;

export function save(name: string, content: Bytes | string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function read(file: File | undefined, onOpen: (file: Opened) => void): void {
  if (!file) return;
  if (file.size > MOST_BYTES)
    return alert(
      `${file.name} is larger than the 256 MiB that the lab opens. The urlab command reads longer logs.`,
    );
  file.arrayBuffer().then(
    (buffer) => onOpen({ name: file.name, bytes: new Uint8Array(buffer) }),
    () => alert(`${file.name} cannot be read. Choose a file, and not a folder.`),
  );
}

export function OpenButton({
  onOpen,
  children,
}: {
  onOpen: (file: Opened) => void;
  children: ComponentChildren;
}) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => input.current?.click()}>{children}</button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          read(currentTarget.files?.[0], onOpen);
          currentTarget.value = "";
        }}
      />
    </>
  );
}
