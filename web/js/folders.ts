// Reads what the reader drops or picks: files, and all that lies below a folder.

/** As on the command line, what is hidden or installed is not the reader's. */
const isForeign = (name: string): boolean => name.startsWith(".") || name === "node_modules";

type Found = [path: string, file: File];

async function below(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  // A reader hands out its entries in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    for (const inner of batch) if (!isForeign(inner.name)) found.push(...(await below(inner)));
  }
}

/** A drop's items can be had only during its event, so nothing is awaited before they are taken. */
async function filesOf(source: DataTransfer | HTMLInputElement): Promise<Found[]> {
  const entries = source instanceof DataTransfer ? [...source.items].flatMap((item) => item.webkitGetAsEntry() ?? []) : [];
  if (entries.some((entry) => entry.isDirectory)) return (await Promise.all(entries.map(below))).flat();
  const picked = [...(source.files ?? [])].map((file): Found => [file.webkitRelativePath || file.name, file]);
  return picked.filter(([path]) => !path.split("/").slice(1).some(isForeign));
}

/** In the order of their paths. One byte more than `most` is enough to be refused. */
export async function readFiles(source: DataTransfer | HTMLInputElement, most: number): Promise<[string, Uint8Array][]> {
  const found = (await filesOf(source)).sort(([a], [b]) => (a < b ? -1 : 1));
  const isManifest = (path: string): boolean => /\.(yaml|yml|json)$/.test(path);
  const read: [string, Uint8Array][] = [];
  // Each sort has its own allowance, so that a large picture never cuts a manifest short.
  const left = { manifests: most + 1, others: most + 1 };
  for (const [path, file] of found) {
    const sort = isManifest(path) ? "manifests" : "others";
    const bytes = new Uint8Array(await file.slice(0, left[sort]).arrayBuffer());
    left[sort] -= bytes.length;
    read.push([path, bytes]);
  }
  return read;
}
