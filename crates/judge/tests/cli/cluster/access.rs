//! Credentials and TLS. Every key here is made by the test.

use std::path::Path;

use data_encoding::BASE64URL_NOPAD;
use nkeys::KeyPair;
use serde_json::{Value, json};

use super::{Daemon, Nats, coordinator, site};
use crate::support::{JUDGE, Output, Site, files_under, repository, run};

const JETSTREAM: &str = "jetstream { store_dir: store }\n";
const REFUSED: &str = "refused the credentials";

fn grade(site: &Site, url: &str, env: &[(&str, &str)]) -> Output {
    site.write("class/ana.sh", site.read("add.sh"));
    let mut command = coordinator(site, url, &["grade", "class", "--problem", "sum", "--json", "--rerun"]);
    run(command.envs(env.iter().copied()), b"")
}

/// A worker and a coordinator get in with `env`, and leave no trace of `secret`.
fn admits(nats: &Nats, site: &Site, env: &[(&str, &str)], secret: &str) {
    let worker = nats.worker_with("a", &["-j1"], |command, _| _ = command.envs(env.iter().copied()));
    let output = grade(site, &nats.url(), env).exits(0);
    assert_eq!(output.json()["students"][0]["total"], 100);
    let written = ["grades", ".cache"].into_iter().flat_map(|folder| files_under(&site.path(folder)));
    let written = written.map(|(_, bytes)| String::from_utf8_lossy(&bytes).into_owned());
    assert!(written.chain([worker.log(), output.stdout, output.stderr]).all(|text| !text.contains(secret)));
}

#[track_caller]
fn refuses(output: Output, reason: &str) {
    assert!(!format!("{output:?}").contains("hush"), "{output:?}");
    output.exits(3).says(reason);
}

#[test]
#[ignore = "needs nats-server"]
fn a_password_or_a_token_comes_from_the_url_or_the_environment() {
    for (config, env, right, wrong) in [
        (
            "user: ana, password: 'hush/@'",
            &[("NATS_USER", "ana"), ("NATS_PASSWORD", "hush/@")][..],
            "ana:hush%2F%40",
            "ana:hush",
        ),
        ("token: hush1", &[("NATS_TOKEN", "hush1")], "hush1", "hush2"),
    ] {
        let (site, nats) = (site(), Nats::with(&format!("{JETSTREAM}authorization {{ {config} }}")));
        let with = |credentials: &str| nats.url().replace("://", &format!("://{credentials}@"));
        refuses(grade(&site, &nats.url(), &[]), REFUSED);
        refuses(grade(&site, &with(wrong), env), REFUSED);
        refuses(grade(&site, &with(right), &[]), "no worker answers");
        admits(&nats, &site, env, "hush");
    }
}

#[test]
fn no_slip_shows_a_secret() {
    let site = site();
    for (args, code) in [
        (&["worker", "--help"][..], 0),
        (&["worker", "nats://ana:hush@127.0.0.1"], 2),
        (&["worker", "--json", "nats://ana:hush@127.0.0.1"], 2),
        (&["worker", "--cluster", "nats://ana:hush/@127.0.0.1"], 2),
        (&["worker", "ana:hush@127.0.0.1"], 2),
        (&["verify", "nats://hush@127.0.0.1", "--junit", "report.xml"], 2),
    ] {
        let output = run(site.command(JUDGE).args(args).env("NATS_PASSWORD", "hush"), b"").exits(code);
        assert!(!format!("{output:?}").contains("hush"), "{output:?}");
    }
    assert!(!site.read("report.xml").contains("hush"));
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
#[ignore = "needs nats-server"]
fn an_nkey_file_admits() {
    let (site, user) = (site(), KeyPair::new_user());
    let nats = Nats::with(&format!("{JETSTREAM}authorization {{ users: [{{ nkey: {} }}] }}", user.public_key()));
    site.write("right", user.seed().unwrap()).write("wrong", KeyPair::new_user().seed().unwrap());
    refuses(grade(&site, &nats.url(), &[("NATS_NKEY", "wrong")]), REFUSED);
    refuses(grade(&site, &nats.url(), &[("NATS_NKEY", "SUhush")]), "cannot read the file that NATS_NKEY names");
    admits(&nats, &site, &[("NATS_NKEY", text(&site.path("right")))], &user.seed().unwrap());
}

fn jwt(issuer: &KeyPair, subject: &KeyPair, mut claims: Value) -> String {
    claims["version"] = 2.into();
    let header = json!({ "typ": "JWT", "alg": "ed25519-nkey" });
    let body = json!({ "iss": issuer.public_key(), "sub": subject.public_key(), "iat": 1, "nats": claims });
    let signed = [header, body].map(|part| BASE64URL_NOPAD.encode(part.to_string().as_bytes())).join(".");
    format!("{signed}.{}", BASE64URL_NOPAD.encode(&issuer.sign(signed.as_bytes()).unwrap()))
}

#[test]
#[ignore = "needs nats-server"]
fn a_creds_file_admits() {
    let (operator, system, account, user) =
        (KeyPair::new_operator(), KeyPair::new_account(), KeyPair::new_account(), KeyPair::new_user());
    let limits = json!({
        "subs": -1, "data": -1, "payload": -1, "conn": -1, "disk_storage": -1, "streams": -1, "consumer": -1,
    });
    let nats = Nats::with(&format!(
        "{JETSTREAM}operator: '{}'\nsystem_account: {1}\nresolver: MEMORY\nresolver_preload {{ {1}: '{2}', {3}: '{4}' }}",
        jwt(&operator, &operator, json!({ "type": "operator" })),
        system.public_key(),
        jwt(&operator, &system, json!({ "type": "account" })),
        account.public_key(),
        jwt(&operator, &account, json!({ "type": "account", "limits": limits })),
    ));
    let block = |name: &str, text: String| format!("-----BEGIN {name}-----\n{text}\n------END {name}------\n\n");
    let token = jwt(&account, &user, json!({ "type": "user", "subs": -1, "data": -1, "payload": -1 }));
    let site = site();
    site.write("creds", block("NATS USER JWT", token) + &block("USER NKEY SEED", user.seed().unwrap()));
    refuses(grade(&site, &nats.url(), &[]), REFUSED);
    refuses(grade(site.write("bad", "hush"), &nats.url(), &[("NATS_CREDS", "bad")]), "does not hold a user's JWT");
    admits(&nats, &site, &[("NATS_CREDS", text(&site.path("creds")))], &user.seed().unwrap());
}

const NOT_AN_AUTHORITY: &str = "-addext basicConstraints=CA:FALSE";
const LOOPBACK: &str = "-addext subjectAltName=IP:127.0.0.1";

/// Makes NAME.pem and NAME.key.
fn certificate(site: &Site, name: &str, more: &str) {
    let line = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} -keyout {name}.key \
         -out {name}.pem {more}"
    );
    run(site.command("openssl").args(line.split_whitespace()), b"").exits(0);
}

#[test]
#[ignore = "needs nats-server and openssl"]
fn tls_checks_both_ends() {
    let site = site();
    let leaf = format!("-CA ca.pem -CAkey ca.key {NOT_AN_AUTHORITY} {LOOPBACK}");
    for (name, more) in [("ca", ""), ("other", ""), ("server", &leaf), ("client", &leaf)] {
        certificate(&site, name, more);
    }
    let [ca, cert, key, client, client_key] =
        ["ca.pem", "server.pem", "server.key", "client.pem", "client.key"].map(|name| site.path(name));
    let nats = Nats::with(&format!(
        "{JETSTREAM}tls {{ ca_file: {ca:?}, cert_file: {cert:?}, key_file: {key:?}, verify: true, timeout: 30 }}"
    ));
    let env = [("NATS_CA", text(&ca)), ("NATS_CERT", text(&client)), ("NATS_KEY", text(&client_key))];
    refuses(
        grade(&site, &nats.url(), &[("NATS_CA", "other.pem"), env[1], env[2]]),
        "not signed by an authority in the file",
    );
    refuses(grade(&site, &nats.url(), &env[..1]), "NATS_CERT and NATS_KEY");
    admits(&nats, &site, &env, site.read("client.key").lines().nth(1).unwrap());

    let plain = Nats::start();
    refuses(grade(&site, &plain.url().replace("nats:", "tls:"), &env), "TLS with the NATS server");
}

#[test]
#[ignore = "needs nats-server and openssl"]
fn the_manuals_set_up_works_and_a_wrong_certificate_is_explained() {
    let (site, manual) = (site(), std::fs::read_to_string(repository().join("docs/cluster.md")).unwrap());
    let config = manual.split("```\n").find(|block| block.starts_with("# nats.conf")).unwrap();
    let config = config.replace("/var/lib/nats, max_file_store: 100GB", "store").replace("PASSWORD", "123456");
    let config = ["server.pem", "server.key"]
        .iter()
        .fold(config, |text, name| text.replace(name, &format!("{:?}", site.path(name))));
    let ca = site.path("server.pem");
    let env = [("NATS_USER", "judge"), ("NATS_PASSWORD", "123456"), ("NATS_CA", text(&ca))];
    for (options, advice) in [(LOOPBACK, "is marked as an authority's"), (NOT_AN_AUTHORITY, "subjectAltName; its")] {
        certificate(&site, "server", options);
        refuses(grade(&site, &Nats::with(&config).url(), &env), advice);
    }
    certificate(&site, "server", &format!("{NOT_AN_AUTHORITY} {LOOPBACK}"));
    let nats = Nats::with(&config);
    refuses(grade(&site, &nats.url(), &env[..2]), "Set NATS_CA");
    admits(&nats, &site, &env, site.read("server.key").lines().nth(1).unwrap());
}

/// Servers before 2.10.4 have no `handshake_first`, so a proxy in front of one does the same.
#[test]
#[ignore = "needs nats-server and openssl"]
fn a_server_that_wants_the_tls_handshake_first_is_reached() {
    const PROXY: &str = "
import asyncio, ssl, sys
async def copy(source, sink):
    while data := await source.read(65536): sink.write(data)
    sink.close()
async def serve(reader, writer):
    theirs = await asyncio.open_connection('127.0.0.1', sys.argv[1])
    await asyncio.gather(copy(reader, theirs[1]), copy(theirs[0], writer))
async def main():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*sys.argv[2:])
    server = await asyncio.start_server(serve, '127.0.0.1', 0, ssl=tls, ssl_handshake_timeout=2)
    print(server.sockets[0].getsockname()[1], 'is open', file=sys.stderr)
    await server.serve_forever()
asyncio.run(main())";
    let (site, nats) = (site(), Nats::start());
    certificate(&site, "server", &format!("{NOT_AN_AUTHORITY} {LOOPBACK}"));
    let mut python = site.command("python3");
    python.args(["-c", PROXY, &nats.port.to_string()]).args([site.path("server.pem"), site.path("server.key")]);
    let mut proxy = Daemon::start(&mut python, tempfile::tempdir().unwrap());
    assert!(proxy.comes_to_say("is open"));
    let url = format!("tls://127.0.0.1:{}", proxy.log().split(' ').next().unwrap());
    let _worker = nats.worker("a");
    refuses(grade(&site, &url, &[]), "Set NATS_CA");
    assert_eq!(grade(&site, &url, &[("NATS_CA", "server.pem")]).exits(0).json()["students"][0]["total"], 100);
}
