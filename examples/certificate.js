// A certificate authority in @peculiar/x509, with splitpow as its provider. node:crypto verifies what it issues.
import 'reflect-metadata'; // @peculiar/x509 needs this first.
import assert from 'node:assert/strict';
import { X509Certificate } from 'node:crypto';
import * as x509 from '@peculiar/x509';
import { crypto } from 'splitpow/webcrypto';

x509.cryptoProvider.set(crypto);

const HOSTS = 20;

for (const algorithm of [{ name: 'ECDSA', namedCurve: 'P-384', hash: 'SHA-384' }, { name: 'Ed25519' }]) {
  // A private key that is not extractable would stay with the platform.
  const newKeys = () => crypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
  const keys = await newKeys();
  const root = await x509.X509CertificateGenerator.createSelfSigned({
    name: 'CN=Example Root',
    keys,
    signingAlgorithm: algorithm,
    extensions: [new x509.BasicConstraintsExtension(true, 0, true)],
  });
  const authority = new X509Certificate(root.toString('pem'));

  for (let i = 0; i < HOSTS; i++) {
    const host = `host${i}.example`;
    const issued = await x509.X509CertificateGenerator.create({
      subject: `CN=${host}`,
      issuer: root.subject,
      publicKey: (await newKeys()).publicKey,
      signingKey: keys.privateKey,
      signingAlgorithm: algorithm,
      extensions: [new x509.SubjectAlternativeNameExtension([{ type: 'dns', value: host }])],
    });

    const certificate = new X509Certificate(issued.toString('pem'));
    assert.ok(certificate.checkIssued(authority) && certificate.verify(authority.publicKey));
    assert.equal(certificate.checkHost(host), host);
    assert.ok(!certificate.verify(certificate.publicKey));
  }
  console.log(`${algorithm.name}: node:crypto verifies ${HOSTS} certificates`);
}
