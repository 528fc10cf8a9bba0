import fileNotUtf8 from '../rules/file-not-utf8.js'
import fileTooLarge from '../rules/file-too-large.js'
import filenameNotCanonical from '../rules/filename-not-canonical.js'
import frontmatterDuplicateKey from '../rules/frontmatter-duplicate-key.js'
import frontmatterEscaped from '../rules/frontmatter-escaped.js'
import frontmatterMisread from '../rules/frontmatter-misread.js'
import frontmatterMultiline from '../rules/frontmatter-multiline.js'
import frontmatterUnreadable from '../rules/frontmatter-unreadable.js'
import frontmatterWrapped from '../rules/frontmatter-wrapped.js'
import linkBrokenDependency from '../rules/link-broken-dependency.js'
import linkBrokenParent from '../rules/link-broken-parent.js'
import linkCancelledDependency from '../rules/link-cancelled-dependency.js'
import linkCycle from '../rules/link-cycle.js'
import linkUnknownKey from '../rules/link-unknown-key.js'
import mergeConflict from '../rules/merge-conflict.js'
import orgArchivedUnfinished from '../rules/org-archived-unfinished.js'
import orgCardInSubfolder from '../rules/org-card-in-subfolder.js'
import orgCollectionRootClutter from '../rules/org-collection-root-clutter.js'
import orgConflictCopy from '../rules/org-conflict-copy.js'
import orgDuplicateStem from '../rules/org-duplicate-stem.js'
import orgForeignTask from '../rules/org-foreign-task.js'
import orgMisspelledCollection from '../rules/org-misspelled-collection.js'
import orgNotArchived from '../rules/org-not-archived.js'
import orgRootLevelDoc from '../rules/org-root-level-doc.js'
import orgStrandedWorkDir from '../rules/org-stranded-work-dir.js'
import orgWrongCollection from '../rules/org-wrong-collection.js'
import scheduleInvalid from '../rules/schedule-invalid.js'
import schemaChildTasks from '../rules/schema-child-tasks.js'
import schemaEmptyTitle from '../rules/schema-empty-title.js'
import schemaInvalid from '../rules/schema-invalid.js'
import schemaInvalidDate from '../rules/schema-invalid-date.js'
import schemaMissingKind from '../rules/schema-missing-kind.js'
import schemaMisspelledValue from '../rules/schema-misspelled-value.js'
import schemaUndeclaredCard from '../rules/schema-undeclared-card.js'
import type { Preset } from '../src/engine/rule.js'

const recommended: Preset = {
  plugins: [
    // The card cannot be checked as it is, so it gets no other issue.
    fileNotUtf8,
    fileTooLarge,
    mergeConflict,
    frontmatterWrapped,
    schemaUndeclaredCard,
    orgConflictCopy,
    orgMisspelledCollection,
    orgCardInSubfolder,
    orgRootLevelDoc,
    orgArchivedUnfinished,
    // The board drops or misreads the card.
    frontmatterUnreadable,
    schemaInvalid,
    frontmatterMisread,
    frontmatterDuplicateKey,
    frontmatterMultiline,
    frontmatterEscaped,
    // Its links or schedule have no effect.
    linkBrokenDependency,
    linkBrokenParent,
    linkCycle,
    linkUnknownKey,
    linkCancelledDependency,
    scheduleInvalid,
    // Its fields are from an older release, or typed by hand.
    schemaMissingKind,
    schemaChildTasks,
    schemaInvalidDate,
    schemaEmptyTitle,
    schemaMisspelledValue,
    // Files are misnamed or misplaced.
    filenameNotCanonical,
    orgDuplicateStem,
    orgWrongCollection,
    orgNotArchived,
    orgStrandedWorkDir,
    orgCollectionRootClutter,
    orgForeignTask,
  ],
}

export default recommended
