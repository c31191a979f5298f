/* Mathematical constants, rounded to nearest. */

static const pair pi = PAIR(0x1.921fb6p1, -0x1.777a5cf72cece675d1fc8f8cbb5cp-24L);
static const pair ln_2 = PAIR(0x1.62e43p-1, -0x1.05c610ca86c3898cff81a12a17e2p-29L);
static const pair ln_10 = PAIR(0x1.26bb1cp1, -0x1.12aaba9f48ad494ea3e967aeb8ecp-25L);
static const pair inverse_ln_2 = PAIR(0x1.715476p0, 0x1.4ae0bf85ddf43ff68348e9f4475bp-26L);
static const pair inverse_ln_10 = PAIR(0x1.bcb7b2p-2, -0x1.5b235e39ab2a9155414b308f3704p-27L);
static const pair inverse_root_pi = PAIR(0x1.20dd76p-1, -0x1.f7ac925dca38add6025004f2efbp-26L);
static const pair half_ln_two_pi = PAIR(0x1.d67f1cp-1, 0x1.0c97d694d252f240051064808f3fp-26L);
static const pair one_minus_euler = PAIR(0x1.b0ee6p-2, 0x1.c824f385b2e41c07efead34a95e3p-28L);

/* In pieces, of which all but the last are short enough that a product with a moderate integer is exact. */
#if PRECISION == 24
static const real ln_2_pieces[] = {0x1.63p-1, -0x1.bd0105c610ca86c4p-13L};
static const real half_pi_pieces[] = {0x1.922p0, -0x1.2aep-18, -0x1.de973dcb3b399d74p-31L};
#else
static const real ln_2_pieces[] = {0x1.62e42ffp-1, -0x1.718432a1b0e2633fe0684a85f866p-35L};
static const real half_pi_pieces[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e03707344a4093822299f3p-69L};
#endif

/* 1/n! */
static const real inverse_factorials[] = {
    1, 1, 1 / 2.0L, 1 / 6.0L,
    1 / 24.0L, 1 / 120.0L, 1 / 720.0L, 1 / 5040.0L,
    1 / 40320.0L, 1 / 362880.0L, 1 / 3628800.0L, 1 / 39916800.0L,
    1 / 479001600.0L, 1 / 6227020800.0L, 1 / 87178291200.0L, 1 / 1307674368000.0L,
    1 / 20922789888000.0L, 1 / 355687428096000.0L, 1 / 6402373705728000.0L, 1 / 121645100408832000.0L,
    1 / 2432902008176640000.0L,
#if PRECISION > 64
    1 / 51090942171709440000.0L, 1 / 1124000727777607680000.0L,
    1 / 25852016738884976640000.0L, 1 / 620448401733239439360000.0L,
    1 / 15511210043330985984000000.0L, 1 / 403291461126605635584000000.0L,
    1 / 10888869450418352160768000000.0L, 1 / 304888344611713860501504000000.0L,
    1 / 8841761993739701954543616000000.0L, 1 / 265252859812191058636308480000000.0L,
    1 / 8222838654177922817725562880000000.0L,
#endif
};

/* 1/3, 1/5 and so on. */
static const real inverse_odds[] = {
    1 / 3.0L, 1 / 5.0L, 1 / 7.0L, 1 / 9.0L, 1 / 11.0L, 1 / 13.0L,
#if PRECISION > 64
    1 / 15.0L, 1 / 17.0L, 1 / 19.0L, 1 / 21.0L, 1 / 23.0L, 1 / 25.0L,
#endif
};

/* 2^(n/32) */
static const pair roots_of_two[] = {
    PAIR(0x1p0, 0), PAIR(0x1.059b0ep0, -0x1.9d4f5178a30756e292e6b7d00358p-25L),
    PAIR(0x1.0b5586p0, 0x1.9f3121ec5317256e30855306c852p-25L), PAIR(0x1.11301ep0, -0x1.fdb495eb62881ca24d9ce62a7467p-25L),
    PAIR(0x1.172b84p0, -0x1.c15742919041b9d78a75ac36fe55p-27L), PAIR(0x1.1d4874p0, -0x1.d2e8cab0ff48ffaecde1f0ace97cp-25L),
    PAIR(0x1.2387a6p0, 0x1.ceac470cd83f5b6382b96b276065p-25L), PAIR(0x1.29e9ep0, -0x1.5c0423da7b45d414bb6ab886aedfp-25L),
    PAIR(0x1.306fep0, 0x1.4636e2a5bd1ab48c60b90bdbd978p-25L), PAIR(0x1.371a74p0, -0x1.18aac6ab1d755fa17570cf0383dbp-25L),
    PAIR(0x1.3dea64p0, 0x1.82468446b682447c27aee7f74597p-25L), PAIR(0x1.44e086p0, 0x1.8624b40c4dbd0277c067ef53ced2p-30L),
    PAIR(0x1.4bfdaep0, -0x1.593abb1c578d0a0277a3be3f9389p-25L), PAIR(0x1.5342b6p0, -0x1.2c560fc41eaf876c4f2b3816331bp-25L),
    PAIR(0x1.5ab07ep0, -0x1.5bd5eb539b67f57370a65d13b942p-27L), PAIR(0x1.6247ecp0, -0x1.f8b54f69c1e0bf205a4b7a89c62ap-25L),
    PAIR(0x1.6a09e6p0, 0x1.9fcef32422cbec4d9baa55f4f8ebp-26L), PAIR(0x1.71f75ep0, 0x1.1d8bee7ba46e1e5de159ad968697p-25L),
    PAIR(0x1.7a1148p0, -0x1.829fcf25055dfb81264bc14217a9p-25L), PAIR(0x1.82589ap0, -0x1.accc7b5d4c1dd41532d7fbc254a7p-26L),
    PAIR(0x1.8ace54p0, 0x1.15506dadd3e2ad0c964dd9f376b1p-27L), PAIR(0x1.93737cp0, -0x1.e647436175fc781b57ebba5a076ap-25L),
    PAIR(0x1.9c4918p0, 0x1.51f8480e3e235838f95f2c6ed6f3p-27L), PAIR(0x1.a5503cp0, -0x1.b83b546e97b76dc6a0f086ff5eb8p-25L),
    PAIR(0x1.ae89fap0, -0x1.a94b14a85e32cba2337e96010f14p-26L), PAIR(0x1.b7f77p0, -0x1.a0943722ab09efca958759566eep-25L),
    PAIR(0x1.c199bep0, -0x1.3d56b1eeef9a76afb722ccc35ddbp-27L), PAIR(0x1.cb720ep0, -0x1.8837cb757e1a170b5b1244f13553p-27L),
    PAIR(0x1.d5818ep0, -0x1.822dbc6d12fd28a4c8f91ab053bp-27L), PAIR(0x1.dfc974p0, -0x1.908c9428d2e6a78c25adc91bb4adp-25L),
    PAIR(0x1.ea4afap0, 0x1.52486cc2c7b9d0c7aed980fc36f5p-27L), PAIR(0x1.f50766p0, -0x1.246eafe62c1ed2275e7514019cp-26L),
};

/* ln(n/64), for n from 45 to 91. */
enum { FIRST_LOGARITHM = 45 };
static const pair logarithms[] = {
    PAIR(-0x1.68ac84p-2, 0x1.6395ebe59b15228bfe8798d10ffp-30L), PAIR(-0x1.522aep-2, -0x1.ce28f5f3840b263acb4351104631p-28L),
    PAIR(-0x1.3c2528p-2, 0x1.1999cf895693f285476315ea842ap-27L), PAIR(-0x1.269622p-2, 0x1.d9648db0f882913127eaac7ab9e1p-27L),
    PAIR(-0x1.1178e8p-2, -0x1.13f23def19c5a0fe396f40f1dda9p-29L), PAIR(-0x1.f991c6p-3, -0x1.96766f2fb328337cc050c6d83b22p-28L),
    PAIR(-0x1.d1038p-3, 0x1.b3543094fceb6dedc72ef07f00f7p-28L), PAIR(-0x1.a93ed4p-3, 0x1.ba930e486a0ac42d1bf9199188e7p-30L),
    PAIR(-0x1.823c16p-3, -0x1.5468f06edcd318f4187e98481eadp-29L), PAIR(-0x1.5bf406p-3, -0x1.6a87b63f70525d9f9040c5b4b0a8p-28L),
    PAIR(-0x1.365fccp-3, 0x1.fd4dfd3a0afb9691aed4d5e3df94p-28L), PAIR(-0x1.1178e8p-3, -0x1.13f23def19c5a0fe396f40f1dda9p-30L),
    PAIR(-0x1.da7276p-4, -0x1.c223512803f4e2e660317d55f73bp-31L), PAIR(-0x1.9335e6p-4, 0x1.535b3ba8f150ae09996d7bb4653ep-31L),
    PAIR(-0x1.4d3116p-4, 0x1.6fc0a9d12c17a70f7a684c596b12p-31L), PAIR(-0x1.08598cp-4, 0x1.4c38bf2eeb804c815f991a7da072p-29L),
    PAIR(-0x1.894aa2p-5, 0x1.6c0997995d05a267d770ceafcbap-30L), PAIR(-0x1.0415d8p-5, -0x1.3ce8888e02e78eba9b1113bc1c18p-30L),
    PAIR(-0x1.020566p-6, 0x1.db29ee2d83717be918e1119642abp-32L), PAIR(0, 0),
    PAIR(0x1.fc0a8cp-7, -0x1.e07f83860c24b16590a8552414fcp-32L), PAIR(0x1.f829bp-6, 0x1.cf0660099f1f8278f7914fd7577dp-31L),
    PAIR(0x1.77459p-5, -0x1.39a460773961abc236b4fa70d902p-30L), PAIR(0x1.f0a30cp-5, 0x1.162a6617cc9716eeb32f131a68eap-37L),
    PAIR(0x1.341d7ap-4, -0x1.3c85c5edaccf913df65d915fbcbep-29L), PAIR(0x1.6f0d28p-4, 0x1.5cad69737c93373da336c819ca18p-29L),
    PAIR(0x1.a926d4p-4, -0x1.6d4aa726bd0b7558f156ce195826p-30L), PAIR(0x1.e27076p-4, 0x1.c55e5cbd3d50fffc3fd3c2abb72ap-29L),
    PAIR(0x1.0d77e8p-3, -0x1.97b8d34cb44742df9ea8b8edecd3p-30L), PAIR(0x1.29553p-3, -0x1.f802b72cfe88e3bf824165dec087p-29L),
    PAIR(0x1.44d2b6p-3, 0x1.996fa3ccfa7b2a1f0fc3c1882cbp-28L), PAIR(0x1.5ff308p-3, -0x1.eb0d8586f183bebf1bdb88a032aap-28L),
    PAIR(0x1.7ab89p-3, 0x1.086c848df1b596b503040323ff0ap-30L), PAIR(0x1.9525aap-3, -0x1.85d4a5c4df67c563a3b4c4ecd7dp-30L),
    PAIR(0x1.af3c94p-3, 0x1.d017fe5b19cc0326f99eb976769cp-28L), PAIR(0x1.c8ff7cp-3, 0x1.e6a6886b097607bcbfee6892b8edp-29L),
    PAIR(0x1.e27076p-3, 0x1.c55e5cbd3d50fffc3fd3c2abb72ap-28L), PAIR(0x1.fb9186p-3, 0x1.abc7c551aaa8cd86f29a59412406p-28L),
    PAIR(0x1.0a324ep-2, 0x1.39c871afb9fbd00c38061c51bc07p-29L), PAIR(0x1.1675cap-2, 0x1.7574c1c07398faae20dc5c11f834p-27L),
    PAIR(0x1.22942p-2, -0x1.0c21a6976f5eb09628af342d1655p-28L), PAIR(0x1.2e8e2cp-2, -0x1.47b8b3d8f4cdb95ebdf930c84885p-28L),
    PAIR(0x1.3a64c6p-2, -0x1.52d742c71a1946517e5ee41485c3p-27L), PAIR(0x1.4618bcp-2, 0x1.0e2f613e85bd9bd99e39a20aee5ap-29L),
    PAIR(0x1.51aad8p-2, 0x1.cb7e0b42724f5833eabc623a9e9ep-28L), PAIR(0x1.5d1bdcp-2, -0x1.4fec6b5ee4e3e11c00f753063fa6p-31L),
    PAIR(0x1.686c82p-2, -0x1.64eb513bbd41efeb1c7969b48485p-30L),
};

/* atan(n/16) */
static const pair arctangents[] = {
    PAIR(0, 0), PAIR(0x1.ff55bcp-5, -0x1.1a6042c724d361b48fc747cabb3ap-30L),
    PAIR(0x1.fd5baap-4, -0x1.54f4248e69bb433b060bbb8843a6p-30L), PAIR(0x1.7b97b4p-3, 0x1.79cb6044d1ec2d3e207271d21e4fp-28L),
    PAIR(0x1.f5b76p-3, -0x1.b4dfc8a75491c3085042ef40d2acp-29L), PAIR(0x1.362774p-2, -0x1.1f02868658e9512d9cb614335fddp-27L),
    PAIR(0x1.6f6194p-2, 0x1.e4def08e715464245b9fc89067b1p-30L), PAIR(0x1.a64eecp-2, 0x1.e611fe5b6427c95e9001e71366ep-29L),
    PAIR(0x1.dac67p-2, 0x1.586ed3da2b7f222f65e1d4681b71p-28L), PAIR(0x1.0657eap-1, -0x1.6499e60756d257d8d2796ba8fc3cp-26L),
    PAIR(0x1.1e00bap-1, 0x1.7bdfd67e6d720d78599710dd1e46p-26L), PAIR(0x1.345f02p-1, -0x1.98e4225dfbdd9071ddfb00c43252p-28L),
    PAIR(0x1.4978fap-1, 0x1.934f7092419a87f2a457dac9ee3fp-28L), PAIR(0x1.5d5898p-1, 0x1.c5a6c60400a392f179f29038501cp-27L),
    PAIR(0x1.700a7cp-1, 0x1.5e118cf39e596d2a90852221e9ecp-27L), PAIR(0x1.819d0cp-1, -0x1.1d4eb666fdd88a74ee45b4176caap-26L),
    PAIR(0x1.921fb6p-1, -0x1.777a5cf72cece675d1fc8f8cbb5cp-26L),
};

/* (zeta(n) - 1) / n, from n = 2. */
static const real zeta_terms[] = {
    0x1.4a34cc4a60fa6461cf62448802ebp-2L, 0x1.13e001a5576068125d0741df7858p-4L,
    0x1.51322ac7d84836bf2242232dca47p-6L, 0x1.e404fc218f5f186d6760c385330ep-8L,
    0x1.7add6eadb6c2fd490fae70050172p-9L, 0x1.38ac5c2bf8e07ceb67c604c626f6p-10L,
    0x1.0b36af86396e8be59ca4ddb5a64dp-11L, 0x1.d3fd4c76d2fc7c70754606688fa5p-13L,
    0x1.a127b0f17d65a33a61354e004cf2p-14L, 0x1.78de5bd7c81eef2efd5f190dc2cdp-15L,
    0x1.580dcee66eb0224c0ae964b1ee44p-16L, 0x1.3cbc963ce2242856a464e0ab35d5p-17L,
    0x1.2597a39f34aab901bbae75609fd8p-18L, 0x1.11b2eb76795411c76b0e65ac639bp-19L,
#if PRECISION > 64
    0x1.0064cdeb22f0f3a02ad5ffb78217p-20L, 0x1.e2600d93cfd2ebb3d4f1868fbe6bp-22L,
    0x1.c76bbb3f07a4d7668adddda6d48fp-23L, 0x1.af5a6cbbf8a97657c89fa5b60f88p-24L,
    0x1.99b93c2070b0f40c9c591cd909eap-25L, 0x1.862c734df3eac6cca00afb036818p-26L,
    0x1.7469daccfadccb258b1dcc5155dfp-27L, 0x1.6434a8447aead035ee5dbf0edf9ap-28L,
    0x1.555a877ffd2c29e2be683656f13bp-29L,
#endif
};

/* The coefficients of Stirling's series after the first: B(2n) / (2n (2n - 1)), from n = 2. */
static const real stirling_terms[] = {
    -1 / 360.0L, 1 / 1260.0L, -1 / 1680.0L, 1 / 1188.0L, -691 / 360360.0L,
    1 / 156.0L, -3617 / 122400.0L, 43867 / 244188.0L, -174611 / 125400.0L, 77683 / 5796.0L,
#if PRECISION > 64
    -236364091.0L / 1506960, 657931.0L / 300, -3392780147.0L / 93960,
    1723168255201.0L / 2492028, -7709321041217.0L / 505920,
#endif
};
