// Reading JSON that will be written back. A number cannot hold all the digits of a post's id, so those stay as written.

const LONG_NUMBER = /[:,[]-?\d{16}/;

const keepDigits = (_, value, { source }) =>
  Number.isInteger(value) && !Number.isSafeInteger(value) ? JSON.rawJSON(source) : value;

export const parse = (text) => JSON.parse(text, LONG_NUMBER.test(text) ? keepDigits : undefined);
