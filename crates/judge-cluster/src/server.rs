//! Where the server is, and how to get in. Secrets go from here to the client library and nowhere else.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use async_nats::{Client, ConnectErrorKind, ConnectOptions};
use judge_exec::Error;
use url::Url;

/// A NATS server. It displays as its address, without credentials.
#[derive(Clone)]
#[non_exhaustive]
pub struct Server {
    address: Url,
    pub user: Option<String>,
    pub password: Option<String>,
    pub token: Option<String>,
    /// A file with a user's JWT and seed.
    pub creds: Option<PathBuf>,
    /// A file with a user's seed.
    pub nkey: Option<PathBuf>,
    /// PEM files. Any of them makes TLS compulsory.
    pub ca: Option<PathBuf>,
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
    /// How long to wait for a server or for workers that have gone.
    pub patience: Duration,
}

impl Server {
    /// From `nats://HOST:PORT` or `tls://HOST:PORT`, which may hold `USER:PASSWORD@` or `TOKEN@`.
    /// The error never quotes it.
    pub fn new(url: &str) -> Result<Self, String> {
        let bad = |why: &dyn fmt::Display| {
            format!(
                "the cluster's URL is not valid: {why}. Write nats://HOST:PORT or tls://HOST:PORT, and percent-encode \
                 any / ? # in a password"
            )
        };
        let whole = if url.contains("://") { url.into() } else { format!("nats://{url}") };
        let mut address = Url::parse(&whole).map_err(|error| bad(&error))?;
        if !["nats", "tls"].contains(&address.scheme()) {
            return Err(bad(&"its scheme is unknown"));
        }
        if address.host_str().is_none_or(str::is_empty) {
            return Err(bad(&"it has no host"));
        }
        // This is where the rest of a password with such a character in it would be.
        if address.path().len() > 1 || address.query().is_some() || address.fragment().is_some() {
            return Err(bad(&"something follows the host"));
        }
        let decode = |text: &str| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
        let name = Some(decode(address.username())).filter(|name| !name.is_empty());
        let password = address.password().map(decode);
        let (user, token) = if password.is_some() { (name, None) } else { (None, name) };
        address.set_username("").and(address.set_password(None)).map_err(|()| bad(&"it has no host"))?;
        let [creds, nkey, ca, certificate, key] = Default::default();
        Ok(Self {
            address,
            user,
            password,
            token,
            creds,
            nkey,
            ca,
            certificate,
            key,
            patience: Duration::from_secs(60),
        })
    }

    pub(crate) async fn connect(&self) -> Result<Client, Error> {
        let options = self.options().map_err(Error::Cluster)?;
        options.connect(self.address.as_str()).await.map_err(|error| {
            let said = error.to_string();
            let says = |signs: &[&str]| signs.iter().any(|sign| said.to_lowercase().contains(sign));
            Error::Cluster(match error.kind() {
                ConnectErrorKind::AuthorizationViolation | ConnectErrorKind::Authentication => format!(
                    "the NATS server at {self} refused the credentials; give them in the URL, or in NATS_USER and \
                     NATS_PASSWORD, NATS_TOKEN, NATS_CREDS or NATS_NKEY"
                ),
                kind if says(&["certificate", "fatal alert"]) || kind == ConnectErrorKind::Tls => format!(
                    "TLS with the NATS server at {self} failed: {said}. NATS_CA names the authority to trust, and \
                     NATS_CERT and NATS_KEY this machine's certificate"
                ),
                _ if says(&["reset", "broken pipe", "closed"]) => format!(
                    "the server at {self} hung up: {said}. If it wants this machine's certificate, set NATS_CERT and \
                     NATS_KEY"
                ),
                _ => format!("no NATS server answers at {self}: {said}. `nats-server -js` starts one"),
            })
        })
    }

    fn options(&self) -> Result<ConnectOptions, String> {
        let mut options =
            ConnectOptions::new().name("judge").ping_interval(Duration::from_secs(10)).reconnect_delay_callback(
                |attempts| Duration::from_millis(100 * attempts.saturating_sub(1).min(10) as u64),
            );
        match (&self.user, &self.password) {
            (Some(user), password) => {
                options = options.user_and_password(user.clone(), password.clone().unwrap_or_default());
            }
            (None, Some(_)) => return Err("there is a password for the NATS server, and no user".into()),
            (None, None) => {}
        }
        if let Some(token) = &self.token {
            options = options.token(token.clone());
        }
        if let Some(path) = &self.creds {
            let malformed = |_| "the file in NATS_CREDS does not hold a user's JWT and seed";
            options = options.credentials(&read("NATS_CREDS", path)?).map_err(malformed)?;
        }
        if let Some(path) = &self.nkey {
            let text = read("NATS_NKEY", path)?;
            let seed = text.lines().map(str::trim).find(|line| line.starts_with("SU"));
            options =
                options.nkey(seed.ok_or("the file in NATS_NKEY holds no user's seed, which starts with SU")?.into());
        }
        if let Some(path) = &self.ca {
            read("NATS_CA", path)?;
            options = options.add_root_certificates(path.clone());
        }
        match (&self.certificate, &self.key) {
            (Some(certificate), Some(key)) => {
                read("NATS_CERT", certificate).and(read("NATS_KEY", key))?;
                Ok(options.add_client_certificate(certificate.clone(), key.clone()))
            }
            (None, None) => Ok(options),
            _ => Err("NATS_CERT and NATS_KEY go together".into()),
        }
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address.fmt(f)
    }
}

/// The error does not give the path, which may be the secret itself, put there by mistake.
fn read(setting: &str, path: &Path) -> Result<String, String> {
    std::fs::read_to_string(path).map_err(|error| format!("cannot read the file that {setting} names: {error}"))
}

#[cfg(test)]
mod tests {
    use super::Server;

    #[test]
    fn credentials_are_taken_out_of_the_url() {
        let server = Server::new("tls://ana:p%40ss%2F@[::1]:99").unwrap();
        assert_eq!(server.to_string(), "tls://[::1]:99");
        assert_eq!((server.user.as_deref(), server.password.as_deref()), (Some("ana"), Some("p@ss/")));
        let server = Server::new("hush@example.invalid").unwrap();
        assert_eq!((server.to_string(), server.token), ("nats://example.invalid".into(), Some("hush".into())));
    }

    #[test]
    fn bad_url_is_not_quoted() {
        for url in ["nats://a:hush/x@h", "nats://hush:1/x@h", "nats://hush#@h", "hush://h", "nats://a:hush@", ""] {
            let error = Server::new(url).err().unwrap_or_else(|| panic!("{url} was accepted"));
            assert!(!error.contains("hush"), "{error}");
        }
    }
}
