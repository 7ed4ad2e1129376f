// For the mutation run, which stops at the first failure and goes through the code line by line.
// The test that noticed one change is likely to notice the next, so it runs first from then on.

let killer: Mocha.Test | undefined;

function moveToFront<T>(item: T, list: T[]) {
  list.unshift(...list.splice(list.indexOf(item), 1));
}

export const mochaHooks = {
  beforeAll() {
    if (killer?.parent === undefined) return;
    moveToFront(killer, killer.parent.tests);
    for (let suite = killer.parent; suite.parent !== undefined; suite = suite.parent)
      moveToFront(suite, suite.parent.suites);
  },
  afterEach(this: Mocha.Context) {
    if (this.currentTest?.isFailed()) killer = this.currentTest;
  },
};
