//! Where the server is, and how to get in. Secrets go from here to the client library and nowhere else.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use async_nats::{Client, ConnectError, ConnectErrorKind, ConnectOptions, Event};
use judge_exec::Error;
use url::Url;

use crate::support::locked;

/// A complaint that is older has nothing to do with a request that has just failed.
const COMPLAINT_AGE: Duration = Duration::from_secs(30);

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

    pub(crate) async fn connect(&self, complaints: &Complaints) -> Result<Client, Error> {
        let options = || Ok::<_, Error>(complaints.listen(self.options()?));
        let error = match options()?.connect(self.address.as_str()).await {
            Ok(client) => return Ok(client),
            Err(error) => error,
        };
        // A server with `handshake_first` takes the connection, and says nothing until TLS has begun.
        if error.kind() == ConnectErrorKind::TimedOut || error.to_string().contains("expected INFO") {
            tracing::debug!(%error, "the server did not speak first; beginning with TLS");
            match options()?.tls_first().connect(self.address.as_str()).await {
                Ok(client) => return Ok(client),
                Err(second) if is_about_access(&second) => return Err(self.explain(&second)),
                Err(second) => tracing::debug!(error = %second, "that did not help"),
            }
        }
        Err(self.explain(&error))
    }

    fn explain(&self, error: &ConnectError) -> Error {
        let said = error.to_string();
        Error::Cluster(if is_about_credentials(error) {
            format!(
                "the NATS server at {self} refused the credentials; give them in the URL, or in NATS_USER and \
                 NATS_PASSWORD, NATS_TOKEN, NATS_CREDS or NATS_NKEY"
            )
        } else if is_about_access(error) || error.kind() == ConnectErrorKind::Tls {
            format!("TLS with the NATS server at {self} failed: {said}. {}", self.tls_advice(&said))
        } else if mentions(&said, &["reset", "broken pipe", "closed"]) {
            format!(
                "the server at {self} hung up: {said}. If it wants this machine's certificate, set NATS_CERT and NATS_KEY"
            )
        } else {
            format!("no NATS server answers at {self}: {said}. `nats-server -js` starts one")
        })
    }

    fn tls_advice(&self, said: &str) -> &'static str {
        let says = |signs: &[&str]| mentions(said, signs);
        if says(&["causedasendentity"]) {
            "The server's certificate is marked as an authority's, which `openssl req -x509` does by default. Make it \
             again with `-addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:HOST`"
        } else if says(&["fatal alert"]) && self.certificate.is_some() {
            "The server does not accept the certificate in NATS_CERT; its `ca_file` must hold the authority that signed it"
        } else if says(&["fatal alert"]) {
            "If the server wants this machine's certificate, set NATS_CERT and NATS_KEY"
        } else if says(&["not valid for", "notvalidforname"]) {
            "The URL's host must be in the certificate's subjectAltName; its common name does not count"
        } else if says(&["expired", "not valid yet", "notvalidyet"]) {
            "Renew the server's certificate, or correct this machine's clock"
        } else if says(&["unknownissuer", "badsignature"]) && self.ca.is_some() {
            "The server's certificate was not signed by an authority in the file that NATS_CA names"
        } else if says(&["unknownissuer"]) {
            "Set NATS_CA to the certificate of the authority that signed the server's"
        } else if says(&["does not offer"]) {
            "Give the server a `tls` block, or use nats:// without NATS_CA, NATS_CERT and NATS_KEY"
        } else {
            "Check the server's `tls` block, and that NATS_CA, NATS_CERT and NATS_KEY, where set, name PEM files"
        }
    }

    fn options(&self) -> Result<ConnectOptions, Error> {
        let mut options =
            ConnectOptions::new().name("judge").ping_interval(Duration::from_secs(10)).reconnect_delay_callback(
                |attempts| Duration::from_millis(100 * attempts.saturating_sub(1).min(10) as u64),
            );
        match (&self.user, &self.password) {
            (Some(user), password) => {
                options = options.user_and_password(user.clone(), password.clone().unwrap_or_default());
            }
            (None, Some(_)) => return Err(misconfigured("there is a password for the NATS server, and no user")),
            (None, None) => {}
        }
        if let Some(token) = &self.token {
            options = options.token(token.clone());
        }
        if let Some(path) = &self.creds {
            let malformed = |_| misconfigured("the file in NATS_CREDS does not hold a user's JWT and seed");
            options = options.credentials(&read("NATS_CREDS", path)?).map_err(malformed)?;
        }
        if let Some(path) = &self.nkey {
            let text = read("NATS_NKEY", path)?;
            let seed = text.lines().map(str::trim).find(|line| line.starts_with("SU"));
            let seedless = || misconfigured("the file in NATS_NKEY holds no user's seed, which starts with SU");
            options = options.nkey(seed.ok_or_else(seedless)?.into());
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
            _ => Err(misconfigured("NATS_CERT and NATS_KEY go together")),
        }
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address.fmt(f)
    }
}

/// A server refuses what a user may not do with an error that belongs to no request. The request only times out.
#[derive(Clone, Default)]
pub(crate) struct Complaints(Arc<Mutex<Option<(Instant, String)>>>);

impl Complaints {
    fn listen(&self, options: ConnectOptions) -> ConnectOptions {
        let latest = self.0.clone();
        options.event_callback(move |event| {
            if let Event::ServerError(error) = event {
                tracing::debug!(%error, "the NATS server complains");
                *locked(&latest) = Some((Instant::now(), error.to_string()));
            }
            std::future::ready(())
        })
    }

    pub(crate) fn latest(&self) -> Option<String> {
        locked(&self.0).clone().filter(|(when, _)| when.elapsed() < COMPLAINT_AGE).map(|(_, text)| text)
    }
}

fn is_about_credentials(error: &ConnectError) -> bool {
    matches!(error.kind(), ConnectErrorKind::AuthorizationViolation | ConnectErrorKind::Authentication)
}

/// Whether a server is there, and one side does not accept the other.
fn is_about_access(error: &ConnectError) -> bool {
    is_about_credentials(error) || mentions(&error.to_string(), &["certificate", "fatal alert"])
}

/// The library hands on the errors of TLS only as text.
fn mentions(text: &str, signs: &[&str]) -> bool {
    let text = text.to_lowercase();
    signs.iter().any(|sign| text.contains(sign))
}

fn misconfigured(why: impl Into<String>) -> Error {
    Error::Cluster(why.into())
}

/// The error does not give the path, which may be the secret itself, put there by mistake.
fn read(setting: &str, path: &Path) -> Result<String, Error> {
    std::fs::read_to_string(path)
        .map_err(|error| misconfigured(format!("cannot read the file that {setting} names: {error}")))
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
