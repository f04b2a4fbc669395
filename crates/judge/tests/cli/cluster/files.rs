//! The object store may be damaged, expired or full.

use async_nats::jetstream::stream::Config;
use judge_exec::Digest;
use serde_json::Value;

use super::{Nats, site};
use crate::support::Site;

const RUN: [&str; 7] = ["run", "echo", "copy.sh", "--time", "5s", "--json", "--no-cache"];

/// `echo`, whose input has to go through the object store, and that input.
fn echo(lines: usize) -> (Site, String) {
    let (site, text) = (site(), (0..lines).map(|line| format!("{line}\n")).collect::<String>());
    site.write("echo/1.in", &text).write("echo/1.ans", &text).write("copy.sh", "cat");
    (site, text)
}

fn plant(nats: &Nats, meant: &str) {
    let (name, bytes) = (Digest::of(meant.as_bytes()).to_string(), meant.replace('7', "8"));
    nats.administer(async |_, jetstream| {
        jetstream.get_object_store("judge-files").await.unwrap().put(&*name, &mut bytes.as_bytes()).await.unwrap();
    });
}

fn resubmitted(nats: &Nats, site: &Site) -> Value {
    nats.judge(site, &RUN).exits(0).json()["cluster"]["resubmitted"].take()
}

#[test]
#[ignore = "needs nats-server"]
fn a_worker_fetches_a_file_once_and_all_that_is_stored_expires() {
    let ((site, _), nats) = (echo(400_000), Nats::start());
    let worker = nats.worker("a");
    assert_eq!(resubmitted(&nats, &site), 0);
    nats.administer(async |_, jetstream| {
        for name in ["JUDGE_WORK", "OBJ_judge-files"] {
            assert_eq!(jetstream.get_stream(name).await.unwrap().cached_info().config.max_age.as_secs(), 3600);
        }
        let files = jetstream.get_stream("OBJ_judge-files").await.unwrap();
        assert!(files.purge().filter("$O.judge-files.C.>").await.unwrap().purged > 0);
    });
    assert_eq!(resubmitted(&nats, &site), 0);

    // A worker that does need it finds that its chunks are gone, which is how an object expires.
    drop(worker);
    let _newcomer = nats.worker("b");
    assert_eq!(resubmitted(&nats, &site), 1);
}

#[test]
#[ignore = "needs nats-server"]
fn a_damaged_input_or_output_is_noticed_and_replaced() {
    let ((site, text), nats) = (echo(5000), Nats::start());
    let _worker = nats.worker("a");
    plant(&nats, &text);
    assert_eq!(resubmitted(&nats, &site), 1);

    site.write("copy.sh", "cat; echo");
    plant(&nats, &format!("{text}\n"));
    assert_eq!(resubmitted(&nats, &site), 1);
}

#[test]
#[ignore = "needs nats-server"]
fn a_full_server_is_a_judge_error_that_says_so() {
    let ((site, _), nats) = (echo(400_000), Nats::with("jetstream { store_dir: store, max_file_store: 1MB }"));
    let _worker = nats.worker("a");
    assert_eq!(
        nats.judge(&site, &RUN).exits(3).says("has no room left; raise its `max_file_store`").json()["verdict"],
        "JE"
    );
}

#[test]
#[ignore = "needs nats-server"]
fn fetching_files_uses_up_none_of_the_servers_consumers() {
    let account = "jetstream { max_consumers: 4 }, users: [{ user: u, password: p }]";
    let config = format!("jetstream {{ store_dir: store }}\naccounts {{ A {{ {account} }} }}\nno_auth_user: u");
    let ((site, text), nats) = (echo(500), Nats::with(&config));
    for test in 2..20 {
        site.write(format!("echo/{test}.in"), text.repeat(test)).write(format!("echo/{test}.ans"), text.repeat(test));
    }
    let _worker = nats.worker("a");
    assert_eq!(resubmitted(&nats, &site), 0);
}

#[test]
#[ignore = "needs nats-server"]
fn files_can_be_fetched_from_a_store_that_allows_no_direct_reads() {
    let ((site, _), nats) = (echo(100_000), Nats::start());
    nats.administer(async |_, jetstream| {
        let subjects = vec!["$O.judge-files.>".into()];
        let config = Config { name: "OBJ_judge-files".into(), subjects, allow_rollup: true, ..Default::default() };
        jetstream.create_stream(config).await.unwrap();
    });
    let _worker = nats.worker("a");
    assert_eq!(resubmitted(&nats, &site), 0);
}

#[test]
#[ignore = "needs nats-server"]
fn a_refusal_is_reported_as_one_and_not_as_a_missing_file() {
    let users = "{ user: u, password: p }, \
        { user: w, password: p, permissions: { publish: { deny: ['$JS.API.DIRECT.GET.>'] } } }";
    let config = format!("jetstream {{ store_dir: store }}\nauthorization {{ users: [{users}] }}\nno_auth_user: u");
    let ((site, _), nats) = (echo(500), Nats::with(&config));
    let mut worker =
        nats.worker_with("a", &["-j1"], |command, _| _ = command.env("NATS_USER", "w").env("NATS_PASSWORD", "p"));
    let _judging = nats.begin(&site, &RUN);
    assert!(worker.comes_to_say("cannot fetch a file"));
    assert!(worker.log().to_lowercase().contains("permissions violation"));
}
