// The files of a drop, with those of its folders.

import type { NamedFile } from "./protocol.ts";

export function named(file: File): NamedFile {
  return { name: file.name, blob: file };
}

/** It must be called during the drop's event, after which the browser withdraws the items. */
export async function droppedFiles({ items }: DataTransfer): Promise<NamedFile[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : file ? [named(file)] : [];
  });
  return (await Promise.all(found)).flat();
}

/** In the command's order, and like it without the hidden ones. */
async function filesIn(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ name: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const entries: FileSystemEntry[] = [];
  // A browser hands them over a hundred at a time.
  for (let batch = await next(); batch.length; batch = await next()) entries.push(...batch);
  const shown = entries
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return (await Promise.all(shown.map(filesIn))).flat();
}
