export type { OaepOptions } from '../sign/rsa/encryption.js';
export { decrypt, encrypt } from '../sign/rsa/encryption.js';
export { rsaPrivate, rsaPublic } from '../sign/rsa/raw.js';
