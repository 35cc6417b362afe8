/** The wasm exports that no case need trace, since no secret ever reaches them. */
export const PUBLIC_EXPORTS = [
  // Tells whether the engine fuses, from constants.
  'multiply_add',
  // Check and complete public points, and give the curve's sizes.
  'curve_group',
  'point_find_coordinate_vartime',
  'point_has_prime_order_vartime',
  // Verify signatures.
  'ecdsa_find_scalars_vartime',
  'ecdsa_matches_vartime',
  'schnorr_is_scalar',
  // Splits a public multiple in two, on secp256k1.
  'point_map_vartime',
];

/** What Ed25519's modules take from the shared C along with the rest, but never call. */
export const UNUSED_ON_ED25519 = ['natural_is_below', 'pair_combine', 'pair_square_padded'];
