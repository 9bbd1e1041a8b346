export type InTurn = <Result>(name: string, work: () => Promise<Result>) => Promise<Result>;

/** Runs work of the same name one at a time. It only saves conflicts: the commit's conditions keep things right. */
export function takeTurns(): InTurn {
  const last = new Map<string, Promise<void>>();
  return async (name, work) => {
    const before = last.get(name);
    const { promise: mine, resolve: release } = Promise.withResolvers<void>();
    last.set(name, mine);
    try {
      if (before) await before;
      return await work();
    } finally {
      if (last.get(name) === mine) last.delete(name);
      release();
    }
  };
}
