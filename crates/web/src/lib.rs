//! The page, and the server behind it. The server keeps no games: each request carries its position.
//!
//! This crate is internal to Tengen and may change in any release.

mod assets;
mod guard;
mod host;
mod pool;
mod refusal;
mod routes;
mod runs;
mod socket;
mod uploads;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::middleware;
use axum::routing::get;
use tengen_api::shelf::Shelves;
use tengen_game::PLAYER_STACK_BYTES;

use self::host::Host;
use self::pool::Pool;
use self::uploads::Uploads;

/// How many ports after a busy one are tried before the system is asked for any.
const NEARBY_PORTS: u16 = 20;

/// A server that has its port, on the loopback address only.
pub struct Server {
    listener: TcpListener,
    /// The port that was asked for, if another had to be taken.
    busy_port: Option<u16>,
}

impl Server {
    /// Takes `port`, or if that is busy, the next free one. Port 0 asks the system to choose.
    pub fn bind(port: u16) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let nearby = (port..=port.saturating_add(NEARBY_PORTS)).find_map(|port| bind(port).ok());
        let listener = nearby.map_or_else(|| bind(0), Ok)?;
        let busy_port = (port != 0 && port != listener.local_addr()?.port()).then_some(port);
        Ok(Self { listener, busy_port })
    }

    /// The port that was taken.
    pub fn port(&self) -> io::Result<u16> {
        Ok(self.listener.local_addr()?.port())
    }

    /// Serves for ever. All searches together keep within `threads`, and their tables within `memory` bytes.
    pub fn run(self, threads: usize, memory: usize, runs: Option<PathBuf>) -> io::Result<()> {
        let routes = routes::all(self.busy_port)
            .fallback(get(assets::serve))
            .layer(DefaultBodyLimit::max(guard::MAX_UPLOAD))
            .layer(middleware::from_fn_with_state(Uploads::start()?, uploads::queue))
            .layer(middleware::map_request(guard::check))
            .with_state(Arc::new(Host {
                pool: Pool::new(threads, memory),
                runs,
                shelves: Shelves::default(),
                kept: Default::default(),
            }));
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .thread_stack_size(PLAYER_STACK_BYTES)
            .enable_all()
            .build()?;
        runtime
            .block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await })
    }
}
