// Keeps the screen on during a game, even if the children only speak.
// The Wake Lock API needs HTTPS or localhost, so a shared page plays a silent video instead: no browser locks
// during one. It must have a sound track and not be muted, and so may start only after a touch. It was made with
//   ffmpeg -f lavfi -i color=black:s=32x32:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 20 -pix_fmt yuv420p \
//     -profile:v baseline -movflags +faststart -bitexact -bsf:v filter_units=remove_types=6 silence.mp4

const REWIND_SECONDS = 10;

const hint = /** @type {HTMLElement} */ (document.getElementById("stay-on"));
const video = Object.assign(document.createElement("video"), { playsInline: true, preload: "none", src: "/static/silence.mp4" });
// Safari lets the screen sleep during a video that loops.
video.addEventListener("timeupdate", () => video.currentTime > REWIND_SECONDS && (video.currentTime = 0));

let wanted = false;
let asking = false;
/** @type {WakeLockSentinel | undefined} */
let lock;

const isHeld = () => (lock && !lock.released) || !video.paused;

async function hold() {
  lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  if (!lock) await video.play();
}

function follow() {
  if (!wanted || document.hidden) {
    hint.hidden = true;
    lock?.release();
    video.pause();
  } else if (!isHeld() && !asking) {
    asking = true;
    hold()
      .then(
        () => (hint.hidden = true),
        (error) => (hint.hidden = error.name !== "NotAllowedError"),
      )
      .finally(() => (asking = false));
  }
}

/** @param {boolean} gameIsOn */
export function keepScreenOn(gameIsOn) {
  wanted = gameIsOn;
  follow();
}

/** Safari allows the video only from within the touch's own event, so this waits for nothing. */
function playAtTouch() {
  if (wanted && !isHeld()) video.play().then(() => (hint.hidden = true), () => {});
}

for (const type of ["touchend", "mouseup", "keydown"]) addEventListener(type, playAtTouch, true);
document.addEventListener("visibilitychange", follow);
