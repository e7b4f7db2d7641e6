export const newSeed = () => Math.floor(Math.random() * 1e9);
