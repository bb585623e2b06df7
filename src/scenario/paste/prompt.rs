//! Recognises a shell's prompt by its shape, since people set theirs as they like.

use super::line::Line;

/// The programs that print objects.
const TOOLS: [&str; 7] = [
    "kubectl",
    "k",
    "oc",
    "helm",
    "kustomize",
    "kubecolor",
    "helmfile",
];
/// The programs that print a file.
const VIEWERS: [&str; 8] = [
    "cat",
    "bat",
    "type",
    "Get-Content",
    "gc",
    "yq",
    "jq",
    "curl",
];
const SIGNS: [char; 4] = ['$', '%', '>', '#'];
/// Of themes for zsh, fish and PowerShell. The last is Powerline's arrow.
const ARROWS: [char; 10] = ['❯', '➜', '➤', '▶', '→', '›', '»', 'λ', '❱', '\u{e0b0}'];
const LONGEST_PROMPT: usize = 200;
/// The rest of a longer line is not looked at.
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Copy)]
pub struct Prompt<'a> {
    /// What stands before the sign, or before the command if there is no sign.
    head: &'a str,
    pub command: &'a str,
    /// False if it could also be a line of a script that lost its indentation.
    pub is_certain: bool,
}

impl<'a> Prompt<'a> {
    pub fn on(line: Line<'a>) -> Option<Self> {
        if line.is_comment() || line.body.starts_with('<') {
            return None;
        }
        let body = line
            .body
            .char_indices()
            .nth(LONGEST_LINE)
            .map_or(line.body, |(end, _)| &line.body[..end]);
        let prompt = Self::with_sign(body).or_else(|| Self::without_sign(body))?;
        // A prompt may begin as a key does, such as `prod: ~ $ kubectl get pods`.
        let is_key_by_chance = prompt.is_certain
            && prompt.runs(&TOOLS)
            && !line.has_object_key()
            && !line.is_list_item();
        let is_yaml = line.may_be_yaml() || line.key().is_some();
        (!is_yaml || is_key_by_chance && line.body.starts_with(char::is_alphanumeric))
            .then_some(prompt)
    }

    fn with_sign(body: &'a str) -> Option<Self> {
        for (offset, sign) in body.char_indices().take(LONGEST_PROMPT) {
            let (head, rest) = (&body[..offset], &body[offset + sign.len_utf8()..]);
            let command = rest.trim_start();
            if ARROWS.contains(&sign) && (head.is_empty() || is_prompt_head(head, sign)) {
                return Some(Self {
                    head,
                    command,
                    is_certain: true,
                });
            }
            // Only cmd leaves no space after its sign.
            let is_parted =
                rest.is_empty() || rest.starts_with(char::is_whitespace) || head.contains(":\\");
            if SIGNS.contains(&sign) && is_parted && (head.is_empty() || is_prompt_head(head, sign))
            {
                let prompt = Self {
                    head,
                    command,
                    is_certain: false,
                };
                let names_a_user = head.contains('@') || head.contains(":\\");
                let is_certain = command.is_empty()
                    || names_a_user
                    || prompt.runs(&TOOLS)
                    || prompt.runs(&VIEWERS);
                return Some(Self {
                    is_certain,
                    ..prompt
                });
            }
        }
        None
    }

    fn without_sign(body: &'a str) -> Option<Self> {
        let mut offset = 0;
        for word in body.split(' ') {
            if is_one_of(word, &TOOLS) || offset == 0 && is_one_of(word, &VIEWERS) {
                let (head, command) = body.split_at(offset);
                let is_certain = head.contains(is_decoration);
                // `sudo kubectl` and `microk8s kubectl` are commands. A sentence about kubectl is not.
                let is_command = is_certain || head.split_whitespace().count() <= 2;
                return (is_command && command != word).then_some(Self {
                    head,
                    command,
                    is_certain,
                });
            }
            offset += word.len() + 1;
        }
        None
    }

    /// What the tool is asked to do. A namespace may have a verb's name.
    fn verb(self) -> Option<&'a str> {
        let mut words = self
            .command
            .split_whitespace()
            .skip_while(|word| !is_one_of(word, &TOOLS));
        while let Some(word) = words.next() {
            match word {
                "-n" | "--namespace" | "--context" => _ = words.next(),
                "get" | "cluster-info" | "logs" | "exec" | "create" | "template" | "install" => {
                    return Some(word);
                }
                _ => {}
            }
        }
        None
    }

    fn runs(self, programs: &[&str]) -> bool {
        self.command
            .split_whitespace()
            .any(|word| is_one_of(word, programs))
    }

    /// Then no line of its output was typed by a person.
    pub fn prints_objects(self) -> bool {
        self.runs(&TOOLS) && self.here_document_end().is_none()
    }

    /// Then its output may look like anything, and hold anything.
    pub fn prints_logs(self) -> bool {
        self.verb() == Some("logs")
    }

    /// Then its errors tell what a dump lacks.
    pub fn asks_for_objects(self) -> bool {
        matches!(self.verb(), Some("get" | "cluster-info"))
    }

    /// Whether it is only a sign, as the lower line of a two-line prompt is.
    pub fn is_lower_line(self) -> bool {
        !self.head.contains(char::is_alphanumeric)
    }

    /// The `EOF` of `<<'EOF'`.
    pub fn here_document_end(self) -> Option<&'a str> {
        let word = self
            .command
            .split_once("<<")?
            .1
            .trim_start_matches('-')
            .split_whitespace()
            .next()?;
        Some(word.trim_matches(['"', '\'', '\\']))
    }
}

fn is_one_of(word: &str, programs: &[&str]) -> bool {
    let program = if word.starts_with(['.', '/']) {
        word.rsplit(['/', '\\']).next().unwrap_or(word)
    } else {
        word
    };
    programs.contains(&program.trim_end_matches(".exe"))
}

/// Whether a line has more than a path's slashes, which a line of YAML may have too.
pub fn is_decorated(line: Line<'_>) -> bool {
    line.body
        .contains(|character| character != '/' && is_decoration(character))
}

/// A part of a user's name or a folder's, or an ornament.
fn is_decoration(character: char) -> bool {
    let is_symbol =
        !character.is_ascii() && !character.is_alphanumeric() && !character.is_whitespace();
    // Chinese punctuation lies between these.
    let is_punctuation = ('\u{3000}'..='\u{303f}').contains(&character)
        || ('\u{ff00}'..='\u{ffef}').contains(&character);
    "~/\\@[(".contains(character) || is_symbol && !is_punctuation
}

/// Such as `me@host:~`, `PS C:\Users\me`, `bash-5.2` or `host:folder me`.
fn is_prompt_head(head: &str, sign: char) -> bool {
    let is_name = head.starts_with(char::is_alphabetic) && !head.trim_end().contains([' ', ':']);
    let is_comment = sign == '#' && head.ends_with(' ') && head.starts_with(char::is_alphabetic);
    !is_comment && (is_name || head.contains(is_decoration) || sign == '$' && head.contains(':'))
}
