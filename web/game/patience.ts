// Some browsers leave a promise pending for ever.

const STEP_MS = 100;

/** Gives nothing if the promise fails or is late. It counts in steps, so that a busy or frozen page is not late. */
export function within<Value>(milliseconds: number, promise: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve) => {
    let left = milliseconds;
    const finish = (value?: Value): void => {
      clearInterval(timer);
      resolve(value);
    };
    const timer = setInterval(() => {
      if ((left -= STEP_MS) <= 0) finish();
    }, STEP_MS);
    promise.then(finish, () => finish());
  });
}
