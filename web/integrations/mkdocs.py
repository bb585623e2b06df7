"""A hook for MkDocs. Each `kubereel` fence is checked, built, and replaced by a player with a picture to fall back on."""

import subprocess
import tempfile
from pathlib import Path
from shutil import copytree, ignore_patterns

from mkdocs.config.config_options import ExtraScriptValue
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

SITE = Path(__file__).resolve().parent.parent
FIGURES = tempfile.TemporaryDirectory()


def on_config(config: MkDocsConfig) -> None:
    script = ExtraScriptValue("kubereel/kubereel.js")
    script.type = "module"
    config.extra_javascript.append(script)
    config.extra_css.append("kubereel/kubereel.css")


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, **_: object) -> str:
    if "kubereel" not in markdown:
        return markdown
    language = "zh-CN" if str(config.theme.get("language") or config.theme.locale).startswith("zh") else "en"
    url = get_relative_url("kubereel", page.url)
    command = ["kubereel", "fences", str(page.file.abs_src_path), "--assets", FIGURES.name, "--url", url, "--lang", language]
    try:
        return subprocess.run(command, input=markdown, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    except FileNotFoundError as error:
        raise PluginError("the kubereel command is not on PATH") from error
    except subprocess.CalledProcessError as error:
        raise PluginError(f"a kubereel fence in {page.file.src_uri} does not hold") from error


def on_post_build(config: MkDocsConfig) -> None:
    for folder in (SITE, FIGURES.name):
        copytree(folder, Path(config.site_dir, "kubereel"), ignore=ignore_patterns("article", "integrations"), dirs_exist_ok=True)
