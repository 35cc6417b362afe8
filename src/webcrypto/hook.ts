/** A hook stands in front of one of the platform's methods. The provider and `install` put the same hooks in place. */

/** It gets the arguments as they were given, however few or wrong. `next` calls the platform's method. */
export type Hook<Receiver = SubtleCrypto> = (
  receiver: Receiver,
  args: readonly unknown[],
  next: (args: readonly unknown[]) => unknown,
) => unknown;

/** Each is listed under the name of its method of SubtleCrypto. */
export type Hooks = Readonly<Record<string, Hook>>;

export type Method = (this: unknown, ...args: unknown[]) => unknown;

/** Makes a method that has the name and the length of the original. */
export function standIn(original: Method, call: (receiver: unknown, args: unknown[]) => unknown): Method {
  const { method } = {
    method(this: unknown, ...args: unknown[]) {
      return call(this, args);
    },
  };
  return Object.defineProperties(method, { name: { value: original.name }, length: { value: original.length } });
}

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
