/** The wasm exports that no case need trace, since no secret ever reaches them. */
export const PUBLIC_EXPORTS = [
  // Tells whether the engine fuses, from constants.
  'multiply_add',
  // Check and complete public points, and give the curve's sizes.
  'curve_group',
  'points_complete_vartime',
  'points_have_prime_order_vartime',
  // Verify signatures.
  'ecdsa_find_scalars_vartime',
  'ecdsa_matches_vartime',
  'points_add_multiples_room',
  'points_add_multiples_vartime',
  // Sum public multiples: for a verifier, for multiMultiply with variableTime, and to try a signing table on a constant.
  'points_sum_room',
  'points_sum_vartime',
  'points_sum_by_buckets_room',
  'points_sum_by_buckets_vartime',
];

/** What Ed25519's modules take from the shared C along with the rest, but call only for public points, or never. */
export const PUBLIC_ON_ED25519 = ['natural_is_below', 'pair_combine', 'pair_square_padded', 'schnorr_is_scalar'];
