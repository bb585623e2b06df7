// Drives a <kube-reel> as its host page would, through the element's own interface.

/** Waits until the page's first player has loaded and shows `text`, then sees it move. */
export async function assertPlays(page, text) {
  const player = page.locator("kube-reel").first();
  await player.scrollIntoViewIfNeeded();
  await player.locator(".kubereel").getByText(text).first().waitFor();
  await page.waitForFunction(() => document.querySelector("kube-reel").length > 1);
  await player.evaluate((element) => {
    element.seek(0);
    element.play();
  });
  await page.waitForFunction(() => document.querySelector("kube-reel").position > 0);
}
