/*
 * The kinds of operator repository. All that tells one from another is a row of kinds.c, and the
 * recipes that the row names in worker/programs/recipes/repositories/.
 */
#ifndef COMMON_REPOSITORY_KINDS_H
#define COMMON_REPOSITORY_KINDS_H

/* For help texts and messages, as in REPOSITORY_NAMES(" or "). */
#define REPOSITORY_NAMES(between) "ops-blas" between "ops-cv"

/* Paths are relative to the checkout. Lists end with NULL, and may be NULL themselves. */
struct repository_kind {
    const char *name;
    /* A checkout is known by the paths that it has and lacks. */
    const char *const *has, *const *lacks;

    /* Each glob matches a file or folder directly inside the folders that it is for. */
    const char *operators; /* What may be left out of an upload. */
    const char *testable;  /* What --op names. */
    /* If tests lie apart, this finds an operator's sources. NAME stands for its name. */
    const char *sources;
    const char *shared; /* A regular expression for those folders that are no operator's. */
    const char *const *unneeded; /* What no upload needs. */
    const char *templates;       /* Files below it only share the sources' names. */

    const char *recipe;
    const char *unit_recipe; /* NULL if the repository has no host unit tests. */
    int card_build_limit_s;  /* On a card, its build first compiles the libraries that it uses. */
    /* What that build would download. A name that ends in .git is a bare clone. */
    const char *const *downloads;
};

/* It ends with a NULL name. A checkout is of the first kind that fits. */
extern const struct repository_kind REPOSITORY_KINDS[];

/* Returns NULL for NULL or an unknown name. */
const struct repository_kind *repository_kind_find(const char *name);

#endif
