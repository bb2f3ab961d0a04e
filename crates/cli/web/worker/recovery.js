// A panic leaves the wasm instance in any state, and workerd keeps it for later requests. So it is replaced, and each
// Durable Object is made again in the new one, from what it had stored.

/** @typedef {Record<string, (...input: unknown[]) => unknown>} Handlers */
/**
 * @typedef {object} Bindings
 * @property {() => { criticalError: boolean, instanceId: number }} __worker_init_state
 * @property {() => void} __wbg_reset_state
 * @property {(...input: unknown[]) => unknown} fetch
 */

const HANDLERS = ["fetch", "alarm", "webSocketMessage", "webSocketClose", "webSocketError"];

/** @param {Bindings} bindings @param {(env: unknown) => unknown} extend Adds the games and the checker to an environment. */
export function recovering(bindings, extend) {
  const state = bindings.__worker_init_state();
  const recover = () => {
    if (!state.criticalError) return;
    state.criticalError = false;
    bindings.__wbg_reset_state();
  };
  return {
    /** @param {unknown} request @param {unknown} env @param {unknown} context */
    fetch(request, env, context) {
      recover();
      return bindings.fetch(request, extend(env), context);
    },
    /** @param {new (...input: unknown[]) => Handlers} Inner */
    durable(Inner) {
      class Outer {
        /** @param {unknown} context @param {unknown} env */
        constructor(context, env) {
          const input = [context, extend(env)];
          /** @type {{ instanceId: number, object: Handlers } | undefined} */
          let made;
          this.current = () => {
            recover();
            if (made?.instanceId !== state.instanceId) made = { instanceId: state.instanceId, object: new Inner(...input) };
            return made.object;
          };
        }
      }
      for (const name of HANDLERS.filter((name) => name in Inner.prototype)) {
        /** @this {Outer} @param {unknown[]} input */
        const handle = function (...input) {
          return this.current()[name](...input);
        };
        Object.assign(Outer.prototype, { [name]: handle });
      }
      return Outer;
    },
  };
}
