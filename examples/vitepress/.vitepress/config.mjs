import { withKubereel } from "kubereel/vitepress";

export default withKubereel({
  base: process.env.SITE_BASE ?? "/",
  title: "kubereel in VitePress",
});
