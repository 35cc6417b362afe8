const library = {
  core: require('splitpow'),
  groups: require('splitpow/groups'),
  curves: require('splitpow/curves'),
  sign: require('splitpow/sign'),
  rsa: require('splitpow/rsa'),
  teach: require('splitpow/teach'),
  webcrypto: require('splitpow/webcrypto'),
  ecc: require('splitpow/tiny-secp256k1'),
  oneCurve: {
    ed25519: require('splitpow/ed25519'),
    p256: require('splitpow/p256'),
    p384: require('splitpow/p384'),
    p521: require('splitpow/p521'),
    secp256k1: require('splitpow/secp256k1'),
  },
};

exports.report = () => require('./exercise.cjs')(library, require('./inputs.json')).then(JSON.stringify);
