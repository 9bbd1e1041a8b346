/** What the bucket holds. Replies expire after a day; blobs are kept. */
export const folders = { blobs: "blobs/", replies: "replies/" } as const;
