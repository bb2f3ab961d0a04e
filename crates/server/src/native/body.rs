//! A request's body, within a size and a time.

use axum::extract::Request;
use hotarubi_rooms::host::Reply;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use std::time::Duration;

/// Unless it `is_wanted` it is read and dropped, and so takes no memory.
pub async fn read_body(
    request: Request,
    most: usize,
    time: Duration,
    is_wanted: bool,
) -> Result<Vec<u8>, Reply> {
    let (mut body, mut bytes) = (Limited::new(request.into_body(), most), Vec::new());
    let reading = async {
        while let Some(frame) = body.frame().await {
            match frame {
                Ok(frame) if is_wanted => bytes.extend_from_slice(frame.data_ref().map_or(&[], |data| data)),
                Ok(_) => {}
                Err(error) if error.is::<LengthLimitError>() => return Err(Reply::too_large(most)),
                Err(_) => return Err(Reply::cut_off()),
            }
        }
        Ok(bytes)
    };
    tokio::time::timeout(time, reading).await.map_err(|_| Reply::too_slow())?
}
