from html import escape


def player(source, *args, **kwargs):
    text = escape(source + "\n")
    return f'<div><kube-reel source="{text}"><pre>{text}</pre></kube-reel></div>'


def on_config(config):
    settings = config.mdx_configs.setdefault("pymdownx.superfences", {})
    settings.setdefault("custom_fences", []).append({"name": "kubereel", "class": "kubereel", "format": player})
