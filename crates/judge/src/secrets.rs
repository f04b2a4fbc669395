//! Keeps a server's credentials out of messages.

/// `text`, without the credentials of any URL on the command line.
pub(crate) fn without_secrets(text: &str) -> String {
    std::env::args_os().fold(text.into(), |text, argument| {
        let argument = argument.to_string_lossy();
        let Some((before, _)) = argument.rsplit_once('@') else { return text };
        match before.split_once("://") {
            Some((_, secret)) => text.replace(&format!("://{secret}@"), "://…@"),
            None if before.contains(':') => text.replace(&format!("{before}@"), "…@"),
            None => text,
        }
    })
}
