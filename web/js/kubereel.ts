// The <kube-reel> element, which plays a lesson inside any other page.

customElements.define("kube-reel", class extends HTMLElement {});
