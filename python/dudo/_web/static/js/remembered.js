/** What this browser keeps between visits, such as a half-typed game. */

export const recall = (key) => JSON.parse(localStorage.getItem(`dudo ${key}`));
export const remember = (key, value) => localStorage.setItem(`dudo ${key}`, JSON.stringify(value));
export const forget = (key) => localStorage.removeItem(`dudo ${key}`);
