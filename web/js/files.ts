// Hands text and pictures to the reader.

/** Chromium refuses a longer canvas. */
const LONGEST_SIDE = 32_000;
const SHARPNESS = 2;
const DOWNLOAD_MILLISECONDS = 60_000;

function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(content) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}

export function save(name: string, text: string): void {
  download(name, new Blob([text], { type: "application/octet-stream" }));
}

export async function savePng(name: string, svg: string): Promise<void> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  try {
    await image.decode();
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const scale = Math.max(1, Math.min(SHARPNESS, LONGEST_SIDE / Math.max(image.width, image.height)));
  const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(name, await canvas.convertToBlob());
}

export async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}
