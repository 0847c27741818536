export const squadron = {};
