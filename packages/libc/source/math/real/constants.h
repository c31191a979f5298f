/* Mathematical constants, rounded to nearest. */

static const pair pi = PAIR(0x1.921fb6p1, -0x1.777a5cf72cece676p-24L);
static const pair ln_2 = PAIR(0x1.62e43p-1, -0x1.05c610ca86c3898cp-29L);
static const pair ln_10 = PAIR(0x1.26bb1cp1, -0x1.12aaba9f48ad494ep-25L);
static const pair inverse_ln_2 = PAIR(0x1.715476p0, 0x1.4ae0bf85ddf43ff6p-26L);
static const pair inverse_ln_10 = PAIR(0x1.bcb7b2p-2, -0x1.5b235e39ab2a9156p-27L);
static const pair inverse_root_pi = PAIR(0x1.20dd76p-1, -0x1.f7ac925dca38add6p-26L);
static const pair half_ln_two_pi = PAIR(0x1.d67f1cp-1, 0x1.0c97d694d252f24p-26L);
static const pair one_minus_euler = PAIR(0x1.b0ee6p-2, 0x1.c824f385b2e41c08p-28L);

/* In pieces, of which all but the last are short enough that a product with a moderate integer is exact. */
#if PRECISION == 24
static const real ln_2_pieces[] = {0x1.63p-1, -0x1.bd0105c610ca86c4p-13L};
static const real half_pi_pieces[] = {0x1.922p0, -0x1.2aep-18, -0x1.de973dcb3b399d74p-31L};
#else
static const real ln_2_pieces[] = {0x1.62e42ffp-1, -0x1.718432a1b0e2634p-35L};
static const real half_pi_pieces[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e03707344ap-69L};
#endif

/* 1/n! */
static const real inverse_factorials[] = {
    1, 1, 1 / 2.0L, 1 / 6.0L,
    1 / 24.0L, 1 / 120.0L, 1 / 720.0L, 1 / 5040.0L,
    1 / 40320.0L, 1 / 362880.0L, 1 / 3628800.0L, 1 / 39916800.0L,
    1 / 479001600.0L, 1 / 6227020800.0L, 1 / 87178291200.0L, 1 / 1307674368000.0L,
    1 / 20922789888000.0L, 1 / 355687428096000.0L, 1 / 6402373705728000.0L, 1 / 121645100408832000.0L,
    1 / 2432902008176640000.0L,
};

/* 1/3, 1/5 and so on. */
static const real inverse_odds[] = {1 / 3.0L, 1 / 5.0L, 1 / 7.0L, 1 / 9.0L, 1 / 11.0L, 1 / 13.0L};

/* 2^(n/32) */
static const pair roots_of_two[] = {
    PAIR(0x1p0, 0), PAIR(0x1.059b0ep0, -0x1.9d4f5178a30756e2p-25L),
    PAIR(0x1.0b5586p0, 0x1.9f3121ec5317256ep-25L), PAIR(0x1.11301ep0, -0x1.fdb495eb62881ca2p-25L),
    PAIR(0x1.172b84p0, -0x1.c15742919041b9d8p-27L), PAIR(0x1.1d4874p0, -0x1.d2e8cab0ff48ffaep-25L),
    PAIR(0x1.2387a6p0, 0x1.ceac470cd83f5b64p-25L), PAIR(0x1.29e9ep0, -0x1.5c0423da7b45d414p-25L),
    PAIR(0x1.306fep0, 0x1.4636e2a5bd1ab48cp-25L), PAIR(0x1.371a74p0, -0x1.18aac6ab1d755fa2p-25L),
    PAIR(0x1.3dea64p0, 0x1.82468446b682447cp-25L), PAIR(0x1.44e086p0, 0x1.8624b40c4dbd0278p-30L),
    PAIR(0x1.4bfdaep0, -0x1.593abb1c578d0a02p-25L), PAIR(0x1.5342b6p0, -0x1.2c560fc41eaf876cp-25L),
    PAIR(0x1.5ab07ep0, -0x1.5bd5eb539b67f574p-27L), PAIR(0x1.6247ecp0, -0x1.f8b54f69c1e0bf2p-25L),
    PAIR(0x1.6a09e6p0, 0x1.9fcef32422cbec4ep-26L), PAIR(0x1.71f75ep0, 0x1.1d8bee7ba46e1e5ep-25L),
    PAIR(0x1.7a1148p0, -0x1.829fcf25055dfb82p-25L), PAIR(0x1.82589ap0, -0x1.accc7b5d4c1dd416p-26L),
    PAIR(0x1.8ace54p0, 0x1.15506dadd3e2ad0cp-27L), PAIR(0x1.93737cp0, -0x1.e647436175fc781cp-25L),
    PAIR(0x1.9c4918p0, 0x1.51f8480e3e235838p-27L), PAIR(0x1.a5503cp0, -0x1.b83b546e97b76dc6p-25L),
    PAIR(0x1.ae89fap0, -0x1.a94b14a85e32cba2p-26L), PAIR(0x1.b7f77p0, -0x1.a0943722ab09efcap-25L),
    PAIR(0x1.c199bep0, -0x1.3d56b1eeef9a76bp-27L), PAIR(0x1.cb720ep0, -0x1.8837cb757e1a170cp-27L),
    PAIR(0x1.d5818ep0, -0x1.822dbc6d12fd28a4p-27L), PAIR(0x1.dfc974p0, -0x1.908c9428d2e6a78cp-25L),
    PAIR(0x1.ea4afap0, 0x1.52486cc2c7b9d0c8p-27L), PAIR(0x1.f50766p0, -0x1.246eafe62c1ed228p-26L),
};

/* ln(n/64), for n from 45 to 91. */
enum { FIRST_LOGARITHM = 45 };
static const pair logarithms[] = {
    PAIR(-0x1.68ac84p-2, 0x1.6395ebe59b15228cp-30L), PAIR(-0x1.522aep-2, -0x1.ce28f5f3840b263ap-28L),
    PAIR(-0x1.3c2528p-2, 0x1.1999cf895693f286p-27L), PAIR(-0x1.269622p-2, 0x1.d9648db0f8829132p-27L),
    PAIR(-0x1.1178e8p-2, -0x1.13f23def19c5a0fep-29L), PAIR(-0x1.f991c6p-3, -0x1.96766f2fb328337cp-28L),
    PAIR(-0x1.d1038p-3, 0x1.b3543094fceb6deep-28L), PAIR(-0x1.a93ed4p-3, 0x1.ba930e486a0ac42ep-30L),
    PAIR(-0x1.823c16p-3, -0x1.5468f06edcd318f4p-29L), PAIR(-0x1.5bf406p-3, -0x1.6a87b63f70525dap-28L),
    PAIR(-0x1.365fccp-3, 0x1.fd4dfd3a0afb9692p-28L), PAIR(-0x1.1178e8p-3, -0x1.13f23def19c5a0fep-30L),
    PAIR(-0x1.da7276p-4, -0x1.c223512803f4e2e6p-31L), PAIR(-0x1.9335e6p-4, 0x1.535b3ba8f150ae0ap-31L),
    PAIR(-0x1.4d3116p-4, 0x1.6fc0a9d12c17a71p-31L), PAIR(-0x1.08598cp-4, 0x1.4c38bf2eeb804c82p-29L),
    PAIR(-0x1.894aa2p-5, 0x1.6c0997995d05a268p-30L), PAIR(-0x1.0415d8p-5, -0x1.3ce8888e02e78ebap-30L),
    PAIR(-0x1.020566p-6, 0x1.db29ee2d83717beap-32L), PAIR(0, 0),
    PAIR(0x1.fc0a8cp-7, -0x1.e07f83860c24b166p-32L), PAIR(0x1.f829bp-6, 0x1.cf0660099f1f8278p-31L),
    PAIR(0x1.77459p-5, -0x1.39a460773961abc2p-30L), PAIR(0x1.f0a30cp-5, 0x1.162a6617cc9716eep-37L),
    PAIR(0x1.341d7ap-4, -0x1.3c85c5edaccf913ep-29L), PAIR(0x1.6f0d28p-4, 0x1.5cad69737c93373ep-29L),
    PAIR(0x1.a926d4p-4, -0x1.6d4aa726bd0b7558p-30L), PAIR(0x1.e27076p-4, 0x1.c55e5cbd3d50fffcp-29L),
    PAIR(0x1.0d77e8p-3, -0x1.97b8d34cb44742ep-30L), PAIR(0x1.29553p-3, -0x1.f802b72cfe88e3cp-29L),
    PAIR(0x1.44d2b6p-3, 0x1.996fa3ccfa7b2a2p-28L), PAIR(0x1.5ff308p-3, -0x1.eb0d8586f183becp-28L),
    PAIR(0x1.7ab89p-3, 0x1.086c848df1b596b6p-30L), PAIR(0x1.9525aap-3, -0x1.85d4a5c4df67c564p-30L),
    PAIR(0x1.af3c94p-3, 0x1.d017fe5b19cc0326p-28L), PAIR(0x1.c8ff7cp-3, 0x1.e6a6886b097607bcp-29L),
    PAIR(0x1.e27076p-3, 0x1.c55e5cbd3d50fffcp-28L), PAIR(0x1.fb9186p-3, 0x1.abc7c551aaa8cd86p-28L),
    PAIR(0x1.0a324ep-2, 0x1.39c871afb9fbd00cp-29L), PAIR(0x1.1675cap-2, 0x1.7574c1c07398faaep-27L),
    PAIR(0x1.22942p-2, -0x1.0c21a6976f5eb096p-28L), PAIR(0x1.2e8e2cp-2, -0x1.47b8b3d8f4cdb95ep-28L),
    PAIR(0x1.3a64c6p-2, -0x1.52d742c71a194652p-27L), PAIR(0x1.4618bcp-2, 0x1.0e2f613e85bd9bdap-29L),
    PAIR(0x1.51aad8p-2, 0x1.cb7e0b42724f5834p-28L), PAIR(0x1.5d1bdcp-2, -0x1.4fec6b5ee4e3e11cp-31L),
    PAIR(0x1.686c82p-2, -0x1.64eb513bbd41efecp-30L),
};

/* atan(n/16) */
static const pair arctangents[] = {
    PAIR(0, 0), PAIR(0x1.ff55bcp-5, -0x1.1a6042c724d361b4p-30L),
    PAIR(0x1.fd5baap-4, -0x1.54f4248e69bb433cp-30L), PAIR(0x1.7b97b4p-3, 0x1.79cb6044d1ec2d3ep-28L),
    PAIR(0x1.f5b76p-3, -0x1.b4dfc8a75491c308p-29L), PAIR(0x1.362774p-2, -0x1.1f02868658e9512ep-27L),
    PAIR(0x1.6f6194p-2, 0x1.e4def08e71546424p-30L), PAIR(0x1.a64eecp-2, 0x1.e611fe5b6427c95ep-29L),
    PAIR(0x1.dac67p-2, 0x1.586ed3da2b7f223p-28L), PAIR(0x1.0657eap-1, -0x1.6499e60756d257d8p-26L),
    PAIR(0x1.1e00bap-1, 0x1.7bdfd67e6d720d78p-26L), PAIR(0x1.345f02p-1, -0x1.98e4225dfbdd9072p-28L),
    PAIR(0x1.4978fap-1, 0x1.934f7092419a87f2p-28L), PAIR(0x1.5d5898p-1, 0x1.c5a6c60400a392f2p-27L),
    PAIR(0x1.700a7cp-1, 0x1.5e118cf39e596d2ap-27L), PAIR(0x1.819d0cp-1, -0x1.1d4eb666fdd88a74p-26L),
    PAIR(0x1.921fb6p-1, -0x1.777a5cf72cece676p-26L),
};

/* (zeta(n) - 1) / n, from n = 2. */
static const real zeta_terms[] = {
    0x1.4a34cc4a60fa6462p-2L, 0x1.13e001a557606812p-4L, 0x1.51322ac7d84836cp-6L, 0x1.e404fc218f5f186ep-8L,
    0x1.7add6eadb6c2fd4ap-9L, 0x1.38ac5c2bf8e07cecp-10L, 0x1.0b36af86396e8be6p-11L, 0x1.d3fd4c76d2fc7c7p-13L,
    0x1.a127b0f17d65a33ap-14L, 0x1.78de5bd7c81eef2ep-15L, 0x1.580dcee66eb0224cp-16L, 0x1.3cbc963ce2242856p-17L,
    0x1.2597a39f34aab902p-18L, 0x1.11b2eb76795411c8p-19L,
};

/* The coefficients of Stirling's series after the first: B(2n) / (2n (2n - 1)), from n = 2. */
static const real stirling_terms[] = {
    -1 / 360.0L, 1 / 1260.0L, -1 / 1680.0L, 1 / 1188.0L, -691 / 360360.0L,
    1 / 156.0L, -3617 / 122400.0L, 43867 / 244188.0L, -174611 / 125400.0L, 77683 / 5796.0L,
};
