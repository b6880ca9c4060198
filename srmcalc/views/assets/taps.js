// A second tap, or a second Enter, would fall on whatever the first one brought up. It is ignored.
/* exported ignoreSecondTaps */

const SECOND_TAP_MILLISECONDS = 500;
const SECOND_TAP_PIXELS = 30;

function ignoreSecondTaps() {
  let [lastTap, lastEnter, isASecondTap] = [null, null, false];
  const follows = (event, earlier) =>
    earlier !== null &&
    event.timeStamp - earlier.timeStamp < SECOND_TAP_MILLISECONDS &&
    !event.target.closest?.(".repeats");
  const cancel = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onPress = (event) => {
    isASecondTap =
      follows(event, lastTap) &&
      Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) <
        SECOND_TAP_PIXELS;
    if (!isASecondTap) lastTap = event;
  };
  const onKey = (event) => {
    isASecondTap = false;
    const isHeld = event.repeat && !event.target.closest?.(".repeats");
    if (event.key === "Enter" && (isHeld || follows(event, lastEnter))) cancel(event);
    else lastEnter = event.key === "Enter" ? event : null;
  };
  // A click that a script or a screen reader makes has no `detail`, and follows no press.
  const onClick = (event) => isASecondTap && event.detail > 0 && cancel(event);
  addEventListener("pointerdown", onPress, true);
  addEventListener("keydown", onKey, true);
  addEventListener("click", onClick, true);
}
